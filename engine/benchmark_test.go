package engine_test

import (
	"testing"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func BenchmarkSearch(b *testing.B) {
	game, err := xiangqi.ParseGame(xiangqi.StartFEN+" moves h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5", xiangqi.Rules{})
	if err != nil {
		b.Fatal(err)
	}
	e := engine.New(engine.Options{})
	var nodes int64
	for b.Loop() {
		e.Reset()
		result, err := e.Search(b.Context(), game, engine.Limits{Nodes: 1_000_000})
		if err != nil {
			b.Fatal(err)
		}
		nodes += result.Nodes
		b.ReportMetric(float64(result.Lines[0].Depth), "depth")
	}
	b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
}
