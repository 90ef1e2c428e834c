package external

import (
	"context"
	"math"
	"sync"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Engines differ severalfold in what they call 100 points, and a review's grades
// follow from points. So both engines value the same games at odds, and the ratio of
// their sums is the scale.

// oddsGames has pairs of positions: in the first Red is to move with more material,
// and in the second with as much less.
var oddsGames = [][2]string{
	{ // a horse
		"r1bakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w",
		"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/R1BAKABNR w",
	},
	{ // a cannon
		"rnbakabnr/9/7c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w",
		"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/7C1/9/RNBAKABNR w",
	},
	{ // an elephant and two soldiers
		"rn1akabnr/9/1c5c1/p3p3p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w",
		"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P3P3P/1C5C1/9/RN1AKABNR w",
	},
}

const (
	oddsNodes = 10_000

	// An engine keeps its own numbers if they differ from ours by less than a factor of
	// leastDifference, which so few positions cannot measure, or by more than is credible.
	leastDifference, mostDifference = 1.6, 20
)

// ourOdds cannot fail, since our engine has a move in each position.
var ourOdds = sync.OnceValue(func() int {
	ours := engine.New(engine.Options{HashMB: 1})
	sum, _ := valueOdds(func(game *xiangqi.Game, limits engine.Limits) (engine.Result, error) {
		return ours.Search(context.Background(), game, limits)
	})
	return sum
})

func valueOdds(search func(*xiangqi.Game, engine.Limits) (engine.Result, error)) (sum int, err error) {
	for _, pair := range oddsGames {
		for i, sign := range []int{1, -1} {
			game, err := xiangqi.ParseGame(pair[i], xiangqi.Rules{})
			if err != nil {
				return 0, err
			}
			result, err := search(game, engine.Limits{Nodes: oddsNodes})
			if err != nil {
				return 0, err
			}
			sum += sign * result.Lines[0].Score.Centipawns
		}
	}
	return sum, nil
}

// scale returns the factor from the program's points to ours. It is measured when
// it is first needed, in the CPU slot of that search.
func (s *Searcher) scale() (float64, error) {
	if known := s.program.scale.Load(); known != 0 {
		return math.Float64frombits(known), nil
	}
	theirs, err := valueOdds(func(game *xiangqi.Game, limits engine.Limits) (engine.Result, error) {
		s.forget = true
		if err := s.prepare(1); err != nil {
			return engine.Result{}, err
		}
		return s.search(s.program.life, game, limits, 1, maxUnscored)
	})
	if err != nil {
		return 0, err
	}
	scale := float64(ourOdds()) / float64(max(theirs, 1))
	if difference := max(scale, 1/scale); difference < leastDifference || difference > mostDifference {
		scale = 1
	}
	s.forget = true
	s.program.scale.Store(math.Float64bits(scale))
	return scale, nil
}
