package cli

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// cycle is the start of a game, up to a position that has stood before.
type cycle struct {
	start xiangqi.Position
	moves []xiangqi.Move
}

// corpusCycles finds every ply in the corpus that repeats a position.
func corpusCycles(b *testing.B) (cycles []cycle) {
	var converted bytes.Buffer
	run(b.Context(), []string{"convert", "--to", "json", unpackCorpus(b)}, &console{out: &converted, err: io.Discard})
	for line := range bytes.Lines(converted.Bytes()) {
		var game struct {
			FEN   string
			Moves []xiangqi.Move
		}
		must.Succeed(b, json.Unmarshal(line, &game))
		start, err := xiangqi.ParseFEN(game.FEN)
		must.Succeed(b, err)
		position, stood := start, map[uint64]bool{}
		for i, move := range game.Moves {
			stood[position.Hash()] = true
			position, err = position.Play(move)
			must.Succeed(b, err)
			if stood[position.Hash()] {
				cycles = append(cycles, cycle{start, game.Moves[:i+1]})
			}
		}
	}
	return cycles
}

// timeVerdict judges the cycle in a new game, which has remembered nothing.
func (c cycle) timeVerdict(b *testing.B, set xiangqi.RuleSet) time.Duration {
	game := xiangqi.NewGame(c.start, xiangqi.Rules{Set: set, MoveLimit: -1})
	for _, move := range c.moves {
		must.Succeed(b, game.Replay(move))
	}
	began := time.Now()
	if game.Verdict().Result == xiangqi.Ongoing {
		game.Warning()
	}
	return time.Since(began)
}

// BenchmarkJudgeCorpusCycles has the WXF rules as the peer of the Chinese ones.
func BenchmarkJudgeCorpusCycles(b *testing.B) {
	cycles := corpusCycles(b)
	for _, set := range []xiangqi.RuleSet{xiangqi.WXF, xiangqi.CXA} {
		b.Run(string(set), func(b *testing.B) {
			var times []time.Duration
			for b.Loop() {
				for _, c := range cycles {
					times = append(times, c.timeVerdict(b, set))
				}
			}
			slices.Sort(times)
			b.ReportMetric(float64(len(cycles)), "cycles")
			for unit, rank := range map[string]int{"ms-median": len(times) / 2, "ms-p99": len(times) * 99 / 100, "ms-slowest": len(times) - 1} {
				b.ReportMetric(float64(times[rank])/float64(time.Millisecond), unit)
			}
		})
	}
}
