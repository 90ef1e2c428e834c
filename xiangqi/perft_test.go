package xiangqi_test

import (
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

type perftCase struct {
	FEN    string
	Counts []uint64
}

func checkPerft(t *testing.T, cases []perftCase) {
	for _, c := range cases {
		for _, view := range symmetries {
			position := mustPosition(t, view.fen(t, c.FEN))
			for i, want := range c.Counts {
				if got := position.Perft(i + 1); got != want {
					t.Errorf("%s (%s): depth %d has %d nodes, want %d", c.FEN, view.name, i+1, got, want)
				}
			}
		}
	}
}

func TestPerft(t *testing.T) {
	checkPerft(t, readLines[perftCase](t, "testdata/perft.jsonl"))
}

func TestPerftOfSharedPositions(t *testing.T) {
	checkPerft(t, readShared[perftCase](t, "rules/perft.jsonl"))
}

func TestGeneratingMovesAllocatesNothing(t *testing.T) {
	position := xiangqi.Start()
	moves := make([]xiangqi.Move, 0, 128)
	allocations := testing.AllocsPerRun(10, func() {
		position.Perft(3)
		moves = position.AppendLegalMoves(moves[:0])
	})
	if allocations != 0 {
		t.Errorf("%v allocations, want none", allocations)
	}
}

func BenchmarkPerft(b *testing.B) {
	for name, fen := range map[string]string{"start": xiangqi.StartFEN, "middlegame": middlegame} {
		b.Run(name, func(b *testing.B) {
			position := mustPosition(b, fen)
			var nodes uint64
			for b.Loop() {
				nodes += position.Perft(4)
			}
			b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
		})
	}
}
