package search

import (
	"reflect"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
)

// These are problems 3, 44 and 106 of the Ming manual 适情雅趣. Red is far behind,
// and gives up more, so the main search alone needs many times the nodes.
func TestTheProverFindsLongMatesByChecks(t *testing.T) {
	for fen, plies := range map[string]int{
		"1rbckaP2/3PaP1r1/1P2b4/1R7/Nn7/CRBp1n3/4C4/9/4p1p2/1c3K3 w": 17,
		"4ka3/3P1R3/5P2b/6P1N/1R4b1c/2n6/8C/5A3/4AK3/1r4r2 w":        15,
		"2bak3r/3Ra4/4b4/6P2/7n1/2R3BN1/9/2n1C4/1r7/c3K3C w":         19,
	} {
		task := taskAt(t, fen)
		task.Nodes = 100_000
		best := New(nnue.Embedded(), 1, 1).Search(t.Context(), task).Lines[0]
		if best.Score != Mate-plies {
			t.Errorf("%s: the score is %d, want a mate in %d plies", fen, best.Score, plies)
		}
	}
}

func TestAnnouncedMatesLastUntilAShorterOneIsFound(t *testing.T) {
	w := workerAt(t, "4k4/9/9/9/9/9/9/R8/9/3K5 w")
	w.prover = new(prover)
	mating, other := w.Moves[:1], w.Moves[1:2]
	for name, test := range map[string]struct {
		earlier, latest int
		want            Line
	}{
		"a mate lost from sight": {Mate - 9, -500, Line{Score: Mate - 9, Moves: mating}},
		"a longer mate":          {Mate - 9, Mate - 11, Line{Score: Mate - 9, Moves: mating}},
		"a shorter mate":         {Mate - 9, Mate - 7, Line{Score: Mate - 7, Moves: other}},
		"a lead that shrinks":    {900, 100, Line{Score: 100, Moves: other}},
		"a win by the rules":     {ruleWin - 9, 100, Line{Score: 100, Moves: other}},
	} {
		w.progress.Lines = []Line{{Score: test.earlier, Moves: mating}}
		got := w.withKnownMate([]Line{{Score: test.latest, Moves: other}})
		if !reflect.DeepEqual(got, []Line{test.want}) {
			t.Errorf("%s: %v, want %v", name, got, test.want)
		}
	}
}
