package train

import (
	"math"
	"math/rand/v2"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// learner works through one thread's share of a batch.
type learner struct {
	shape    nnue.Shape
	network  *layers
	gradient layers
	random   *rand.Rand

	// The latest position that was placed, as the side to move and its opponent see it.
	views [2]nnue.View
	rows  [2][]uint16

	pass         *pass
	rivals       [compared]*pass
	unitGradient []float32
}

func newLearner(shape nnue.Shape, network *layers) *learner {
	l := &learner{shape: shape, network: network, gradient: nnue.NewLayers[float32](shape), pass: newPass(shape)}
	for i := range l.rivals {
		l.rivals[i] = newPass(shape)
	}
	l.unitGradient = newPass(shape).units
	return l
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// place fills the sums of l.pass with a position's placements.
func (l *learner) place(position *board.Position, mirrored bool) {
	clear(l.pass.sums)
	for half := range l.views {
		viewer := position.Turn() ^ board.Color(half)
		l.views[half] = l.shape.View(viewer, position.General(viewer), mirrored)
		l.rows[half] = l.views[half].AppendRows(append(l.rows[half][:0], nnue.BiasRow), position)
		addRows(l.pass.half(half), l.network.Placements.Weights, l.rows[half])
	}
}

// unplace hands the gradient in those sums to the placements.
func (l *learner) unplace() {
	for half, rows := range l.rows {
		addToRows(l.pass.half(half), l.gradient.Placements.Weights, rows)
	}
}

// predict returns the expected result for the side to move, from 0 to 1.
func (l *learner) predict(position *board.Position, mirrored bool) float64 {
	l.place(position, mirrored)
	return sigmoid(l.forward(l.pass, position))
}

// loss returns the sum of the squared errors.
func (l *learner) loss(samples []sample) (total float64) {
	for i := range samples {
		position := samples[i].position.Unpack()
		miss := l.predict(&position, false) - float64(samples[i].expected)
		total += miss * miss
	}
	return total
}

// learn adds to the gradient, and returns the sum of the squared errors. It
// mirrors every other sample, which doubles the data.
func (l *learner) learn(samples []sample) (total float64) {
	for i := range samples {
		position := samples[i].position.Unpack()
		predicted := l.predict(&position, i%2 == 1)
		miss := predicted - float64(samples[i].expected)
		total += miss * miss
		l.backward(l.pass, float32(miss*predicted*(1-predicted)))
		l.unplace()
	}
	return total
}
