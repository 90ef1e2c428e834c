package search

import (
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// workerAt returns a worker that is ready to search below the root.
func workerAt(t *testing.T, fen string) *worker {
	t.Helper()
	w := New(nnue.Embedded(), 1, 1).workers[0]
	j := &job{Task: taskAt(t, fen), ctx: t.Context(), team: []*worker{w}}
	j.settleMoveLimit()
	w.prepare(j)
	w.rootDepth = MaxDepth
	return w
}

func TestReverseFutilityCutsOnlyFarAboveBeta(t *testing.T) {
	for depth := 1; depth <= 4; depth++ {
		widest := tuned.ReverseFutilityBase + tuned.ReverseFutilityPerDepth*depth
		narrowest := widest - tuned.ReverseFutilityPerDepth
		for lead, cuts := range map[int]bool{widest: true, narrowest - 1: false, -1: false} {
			w := workerAt(t, xiangqi.StartFEN)
			beta := w.evaluate() - lead
			score := w.search(1, depth, beta-1, beta, true)
			if cutAtOnce := w.nodes == 0 && score >= beta; cutAtOnce != cuts {
				t.Errorf("%d above beta at depth %d: %d nodes, and the score is %d above", lead, depth, w.nodes, score-beta)
			}
		}
	}
}
