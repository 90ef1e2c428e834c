package train

import (
	"math"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/choice"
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

// imitate returns the cross-entropy of picking the played move among some
// rivals, and adds its gradient with a weight. Only the position before the moves
// is placed, since each differs from it by two rows.
func (l *learner) imitate(c *choice.Choice, mirrored bool, weight float64) float64 {
	var room [compared]board.Move
	position := c.Position()
	moves := c.Compare(&position, room[:], l.random)
	l.place(&position, mirrored)

	var odds [compared]float64
	var played, sum float64
	for i, m := range moves {
		for half := range l.views {
			sums := l.rivals[i].half(1 - half)
			copy(sums, l.pass.half(half))
			arrives, leaves := l.changedRows(l.network, &position, m, half)
			addScaled(sums, arrives, 1)
			addScaled(sums, leaves, -1)
		}
		position.Make(m)
		// The opponent is to move now, so the mover wants a low value.
		merit := -l.forward(l.rivals[i], &position) * nnue.Scale / temperature
		position.Unmake(m, board.NoPiece)
		if i == 0 {
			played = merit
		}
		odds[i] = math.Exp(min(merit-played, 30))
		sum += odds[i]
	}
	if weight > 0 && sum > 1+negligible {
		odds[0] -= sum
		clear(l.pass.sums)
		for i, m := range moves {
			if miss := odds[i] / sum; math.Abs(miss) > negligible {
				l.backwardFromRival(l.rivals[i], &position, m, float32(-weight*miss))
			}
		}
		l.unplace()
	}
	return math.Log(sum)
}

func (l *learner) backwardFromRival(rival *pass, before *board.Position, m board.Move, slope float32) {
	l.backward(rival, slope)
	for half := range l.views {
		gradient := rival.half(1 - half)
		addScaled(l.pass.half(half), gradient, 1)
		arrives, leaves := l.changedRows(&l.gradient, before, m, half)
		addScaled(arrives, gradient, 1)
		addScaled(leaves, gradient, -1)
	}
}

func (l *learner) changedRows(of *layers, before *board.Position, m board.Move, half int) (arrives, leaves []float32) {
	view, piece := l.views[half], before.At(m.From())
	return of.Placements.Row(int(view.Row(piece, m.To()))), of.Placements.Row(int(view.Row(piece, m.From())))
}
