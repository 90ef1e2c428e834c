package prepare

import (
	"cmp"
	"math"
	"slices"
)

// LeastResults is how many results an opening needs before it can be a weak spot.
const LeastResults = 5

const (
	// A weak spot's score is this far below the usual one, so that it matters,
	leastShortfall = 0.10
	// and so many standard errors below it, so that luck seldom explains it.
	leastErrors = 1.5

	weakSpotsPerColour = 3
)

// weakSpots never returns both a family and one of its codes, which would count the same losses twice.
func weakSpots(families []Opening, usual Results) (spots []Opening) {
	var candidates []Opening
	for _, family := range families {
		// A code comes first, so that it stands for a family that has no other.
		candidates = append(candidates, family.Members...)
		candidates = append(candidates, Opening{Codes: family.Codes, Results: family.Results})
	}
	candidates = slices.DeleteFunc(candidates, func(opening Opening) bool { return !opening.isWeak(usual) })
	slices.SortStableFunc(candidates, func(a, b Opening) int { return cmp.Compare(b.errorsBelow(usual), a.errorsBelow(usual)) })
	for _, opening := range candidates {
		isCounted := slices.ContainsFunc(spots, func(spot Opening) bool { return spot.Codes.overlap(opening.Codes) })
		if !isCounted && len(spots) < weakSpotsPerColour {
			spots = append(spots, opening)
		}
	}
	return spots
}

func (r Results) isWeak(usual Results) bool {
	const rounding = 1e-9
	return r.Finished() >= LeastResults && usual.Score()-r.Score() >= leastShortfall-rounding && r.errorsBelow(usual) >= leastErrors
}

// errorsBelow returns how many standard errors the score lies below that of all
// the games, of which these are some. The error is that of drawing them at random.
func (r Results) errorsBelow(all Results) float64 {
	part, whole := float64(r.Finished()), float64(all.Finished())
	meanSquare := (float64(all.Wins) + float64(all.Draws)/4) / whole
	variance := meanSquare - all.Score()*all.Score()
	return (all.Score() - r.Score()) / math.Sqrt(variance/part*(whole-part)/(whole-1))
}
