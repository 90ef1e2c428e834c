package train

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
)

func TestKernelsAgreeWithTheirPlainTwins(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	fast, plain := nnue.NewTable[float32](8, 3*nnue.Tile), nnue.NewTable[float32](8, 3*nnue.Tile)
	for i := range fast.Weights {
		fast.Weights[i] = float32(random.NormFloat64())
	}
	copy(plain.Weights, fast.Weights)
	constants := &adam{0.9, 0.1, 0.99, 0.01, 0.98, 0.05, 0.003, 1e-20}

	addRows(fast.Row(0), fast.Weights, []uint16{1, 7})
	activate(fast.Row(1), fast.Row(0))
	fast.Row(2)[0] = dot(fast.Row(1), fast.Row(3))
	addScaled(fast.Row(3), fast.Row(2), 0.3)
	deactivate(fast.Row(0), fast.Row(3))
	addToRows(fast.Row(0), fast.Weights, []uint16{7, 4})
	step(fast.Row(5), fast.Row(6), fast.Row(1), fast.Row(4), constants)

	addRowsPlain(plain.Row(0), plain.Weights, []uint16{1, 7})
	activatePlain(plain.Row(1), plain.Row(0))
	plain.Row(2)[0] = dotPlain(plain.Row(1), plain.Row(3))
	addScaledPlain(plain.Row(3), plain.Row(2), 0.3)
	deactivatePlain(plain.Row(0), plain.Row(3))
	addToRowsPlain(plain.Row(0), plain.Weights, []uint16{7, 4})
	stepPlain(plain.Row(5), plain.Row(6), plain.Row(1), plain.Row(4), constants)

	for row := range fast.Rows() {
		if !slices.Equal(fast.Row(row), plain.Row(row)) {
			t.Errorf("row %d differs", row)
		}
	}
}
