// Package chances turns a score into the odds of each result.
package chances

import "math"

// Curve is logistic in the score: a win is as likely as not at Margin
// centipawns, and its odds grow e-fold with each further Spread.
type Curve struct{ Margin, Spread float64 }

// PerThousand returns the chances of a win and of a loss for the side to move.
// Mate is the number of moves to one, negative for the side that suffers it.
func (c Curve) PerThousand(centipawns, mate int) (win, loss int) {
	switch {
	case mate > 0:
		return 1000, 0
	case mate < 0:
		return 0, 1000
	default:
		return c.wins(centipawns), c.wins(-centipawns)
	}
}

func (c Curve) wins(centipawns int) int {
	return int(math.Round(1000 / (1 + math.Exp((c.Margin-float64(centipawns))/c.Spread))))
}
