// Package glicko computes Glicko-2 ratings, by the steps of Mark Glickman's
// "Example of the Glicko-2 system".
package glicko

import "math"

const (
	startValue      = 1500
	startDeviation  = 350
	startVolatility = 0.06

	// scale converts between ratings as shown and the system's own units.
	scale = 173.7178

	// tau limits how fast the volatility changes.
	tau       = 0.5
	tolerance = 1e-6

	// maxVolatility keeps a long run of contrived upsets from making a rating
	// swing ever more widely.
	maxVolatility = 0.1
)

// Rating is an estimate of a player's strength.
type Rating struct {
	Value      float64
	Deviation  float64 // the standard deviation of Value
	Volatility float64 // how much the strength is expected to change in a period
}

// Outcome is one game of a rating period.
type Outcome struct {
	Opponent Rating
	Score    float64 // 1 for a win, 0.5 for a draw, 0 for a loss
}

// Start returns the rating of a player of whom nothing is known.
func Start() Rating { return Rating{startValue, startDeviation, startVolatility} }

// Idle returns the rating after so many periods with no game.
func (r Rating) Idle(periods float64) Rating {
	growth := scale * r.Volatility * math.Sqrt(max(periods, 0))
	r.Deviation = min(math.Hypot(r.Deviation, growth), startDeviation)
	return r
}

// Update returns the rating after one period with these games.
func (r Rating) Update(outcomes ...Outcome) Rating {
	if len(outcomes) == 0 {
		return r.Idle(1)
	}
	var information, surprise float64
	for _, outcome := range outcomes {
		weight := reliability(outcome.Opponent.Deviation / scale)
		expected := 1 / (1 + math.Exp(-weight*(r.Value-outcome.Opponent.Value)/scale))
		information += weight * weight * expected * (1 - expected)
		surprise += weight * (outcome.Score - expected)
	}

	phi := r.Deviation / scale
	volatility := min(nextVolatility(r.Volatility, phi, 1/information, surprise/information), maxVolatility)
	phi = 1 / math.Sqrt(1/(phi*phi+volatility*volatility)+information)
	return Rating{
		Value:      r.Value + scale*phi*phi*surprise,
		Deviation:  min(scale*phi, startDeviation),
		Volatility: volatility,
	}
}

// reliability is Glickman's g: the weight of a game against an uncertain rating.
func reliability(phi float64) float64 {
	return 1 / math.Sqrt(1+3*phi*phi/(math.Pi*math.Pi))
}

// nextVolatility finds the root of Glickman's f by the Illinois method.
func nextVolatility(sigma, phi, variance, delta float64) float64 {
	start := math.Log(sigma * sigma)
	spread := phi*phi + variance
	f := func(x float64) float64 {
		grown := math.Exp(x)
		return grown*(delta*delta-spread-grown)/(2*(spread+grown)*(spread+grown)) - (x-start)/(tau*tau)
	}

	a, b := start, start-tau
	if delta*delta > spread {
		b = math.Log(delta*delta - spread)
	} else {
		for f(b) < 0 {
			b -= tau
		}
	}
	fa, fb := f(a), f(b)
	for math.Abs(b-a) > tolerance {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}
