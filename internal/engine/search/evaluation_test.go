package search

import (
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
)

func TestTheSearchScoresByItsNetwork(t *testing.T) {
	for _, logits := range []int{-1, 2} {
		// This network gives the side to move the same value everywhere.
		shape := nnue.Shape{Width: nnue.Tile, Related: nnue.Tile}
		network := &nnue.Network{Shape: shape, Layers: nnue.NewLayers[int16](shape)}
		for bucket := range nnue.Buckets {
			network.Tails.Row(bucket)[nnue.HeadBiases] = int16(logits * nnue.HeadUnit)
		}
		task := taskAt(t, "4k4/9/9/p8/9/9/8P/9/9/3K5 w")
		task.Depth, task.MoveLimit = 1, 0
		if got, want := New(network, 1, 1).Search(t.Context(), task).Lines[0].Score, -logits*nnue.Scale; got != want {
			t.Errorf("the score after one move is %d, want %d", got, want)
		}
	}
}

func TestTheEvaluationFadesAsTheMoveLimitNears(t *testing.T) {
	fresh := workerAt(t, "4k4/4a4/9/9/9/9/9/R8/9/3K5 w - - 0 60").evaluate()
	late := workerAt(t, "4k4/4a4/9/9/9/9/9/R8/9/3K5 w - - 90 60").evaluate()
	if late <= 0 || late > fresh*2/3 {
		t.Errorf("a chariot is worth %d at first, and %d after 90 plies", fresh, late)
	}
}
