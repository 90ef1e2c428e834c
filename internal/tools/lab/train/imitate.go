package train

import (
	"math"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/sample"
)

const (
	// compared counts a played move and its rivals.
	compared = 6
	// samplesPerChoice mixes the two kinds of lesson in a batch.
	samplesPerChoice = 4
	// temperature is the lead, in centipawns, that makes a move e times as likely.
	temperature = 25
	// negligible is the miss below which a position is not worth the way back.
	negligible = 0.02
)

// imitate draws the choices that go with some samples. It adds to the gradient
// of the cross-entropy of picking the played moves, and returns the sum of that loss.
func (l *learner) imitate(beside []sample.Sample) (total float64) {
	var positions [compared]board.Position
	var odds [compared]float64
	choices := l.options.Choices
	for n := range len(beside) / samplesPerChoice {
		filled := choices[l.random.IntN(len(choices))].Compare(positions[:], l.random)
		var played, sum float64
		for i := range filled {
			// The opponent is to move in these, so the mover wants a low value.
			merit := -l.evaluate(&l.passes[i], &positions[i], n%2 == 1) * nnue.Scale / temperature
			if i == 0 {
				played = merit
			}
			odds[i] = math.Exp(min(merit-played, 30))
			sum += odds[i]
		}
		total += math.Log(sum)

		odds[0] -= sum
		for i := range filled {
			if miss := odds[i] / sum; math.Abs(miss) > negligible {
				l.propagate(&l.passes[i], -l.options.ChoiceWeight*miss)
			}
		}
	}
	return total
}
