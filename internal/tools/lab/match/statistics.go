package match

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// pentanomial counts pairs of games by the half-points, 0 to 4, that A took.
// The two games of a pair share an opening and so are not independent; pairs are.
type pentanomial [5]int

func pairScore(halfPoints int) float64 { return float64(halfPoints) / 4 }

func (p pentanomial) pairs() int {
	total := 0
	for _, count := range p {
		total += count
	}
	return total
}

// score returns A's share of the points and its standard error.
func (p pentanomial) score() (mean, standardError float64) {
	pairs := float64(p.pairs())
	for halfPoints, count := range p {
		mean += pairScore(halfPoints) * float64(count) / pairs
	}
	var variance float64
	for halfPoints, count := range p {
		deviation := pairScore(halfPoints) - mean
		variance += deviation * deviation * float64(count) / pairs
	}
	return mean, math.Sqrt(variance / pairs)
}

// elo returns the logistic Elo difference and its 95% confidence interval.
// Each is infinite where the score reaches 0 or 1.
func (p pentanomial) elo() (estimate, low, high float64) {
	const z95 = 1.959964
	mean, standardError := p.score()
	return eloOfScore(mean), eloOfScore(mean - z95*standardError), eloOfScore(mean + z95*standardError)
}

func eloOfScore(score float64) float64 {
	score = min(max(score, 0), 1)
	return 400 * math.Log10(score/(1-score))
}

func scoreOfElo(elo float64) float64 {
	return 1 / (1 + math.Pow(10, -elo/400))
}

// SPRT is a sequential test of "A is Elo1 stronger" (H1) against "A is Elo0
// stronger" (H0). The zero value is no test.
type SPRT struct{ Elo0, Elo1 float64 }

// sprtBound is the log-likelihood ratio that makes both kinds of error 5%.
var sprtBound = math.Log(0.95 / 0.05)

// UnmarshalText reads "ELO0,ELO1".
func (s *SPRT) UnmarshalText(text []byte) error {
	const widest = 1000
	low, high, _ := strings.Cut(string(text), ",")
	elo0, err0 := strconv.ParseFloat(strings.TrimSpace(low), 64)
	elo1, err1 := strconv.ParseFloat(strings.TrimSpace(high), 64)
	if err0 != nil || err1 != nil || !(-widest <= elo0 && elo0 < elo1 && elo1 <= widest) {
		return fmt.Errorf("%q is not two rising Elo bounds within ±%d, such as 0,10", text, widest)
	}
	*s = SPRT{elo0, elo1}
	return nil
}

func (s SPRT) isSet() bool { return s != SPRT{} }

// llr is the generalised log-likelihood ratio: each hypothesis is represented
// by the likeliest distribution of pairs that has its expected score. Unlike
// the normal approximation it stays sound over the first few pairs.
func (s SPRT) llr(p pentanomial) float64 {
	return bestLogLikelihood(p, scoreOfElo(s.Elo1)) - bestLogLikelihood(p, scoreOfElo(s.Elo0))
}

// decision returns "H0", "H1", or "" while the test must go on.
func (s SPRT) decision(p pentanomial) string {
	if !s.isSet() {
		return ""
	}
	switch llr := s.llr(p); {
	case llr >= sprtBound:
		return "H1"
	case llr <= -sprtBound:
		return "H0"
	default:
		return ""
	}
}

// bestLogLikelihood maximises the likelihood of p among distributions with the
// given mean, up to a constant. By Lagrange's method the best one divides each
// observed frequency by 1 + λ(score − mean), for the λ that yields that mean.
func bestLogLikelihood(p pentanomial, mean float64) float64 {
	// An outcome not yet seen must stay possible, or some means are unreachable.
	const unseen = 1e-3
	var counts, deviations [len(p)]float64
	for halfPoints, count := range p {
		counts[halfPoints] = max(float64(count), unseen)
		deviations[halfPoints] = pairScore(halfPoints) - mean
	}

	// Between these bounds every divisor is positive and the excess falls.
	low, high := -1/(1-mean), 1/mean
	for range 60 {
		lambda := (low + high) / 2
		var excess float64
		for i, count := range counts {
			excess += count * deviations[i] / (1 + lambda*deviations[i])
		}
		if excess > 0 {
			low = lambda
		} else {
			high = lambda
		}
	}

	var logLikelihood float64
	for i, count := range counts {
		logLikelihood -= count * math.Log1p((low+high)/2*deviations[i])
	}
	return logLikelihood
}
