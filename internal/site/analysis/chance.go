package analysis

import (
	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/chances"
)

// People throw away leads that the engine would convert, so this curve is
// flatter than that of [engine.Score.WDL]. It is a choice, not a fit.
var humanCurve = chances.Curve{Margin: 200, Spread: 170}

// Chance returns the share of the point that the side to move can expect: 1 for
// a certain win, and a half for a draw.
func Chance(score engine.Score) float64 {
	win, loss := humanCurve.PerThousand(score.Centipawns, score.Mate)
	return float64(1000+win-loss) / 2000
}
