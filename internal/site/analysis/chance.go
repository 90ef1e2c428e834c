package analysis

import (
	"math"

	"github.com/chuhe-xiangqi/chuhe/engine"
)

// People throw away leads that the engine would convert, so this curve is
// flatter than that of [engine.Score.WDL]. It is a choice, not a fit.
const (
	winMargin = 200
	winSpread = 170
)

// Chance returns the share of the point that the side to move can expect: 1 for
// a certain win, and a half for a draw.
func Chance(score engine.Score) float64 {
	switch {
	case score.Mate > 0:
		return 1
	case score.Mate < 0:
		return 0
	}
	win, loss := winsPerThousand(score.Centipawns), winsPerThousand(-score.Centipawns)
	return (1000 + win - loss) / 2000
}

func winsPerThousand(centipawns int) float64 {
	return math.Round(1000 / (1 + math.Exp(float64(winMargin-centipawns)/winSpread)))
}
