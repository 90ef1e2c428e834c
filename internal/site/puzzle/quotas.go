package puzzle

import "slices"

// A kind is a class of puzzle of which a set should not hold too many.
type kind struct {
	mates  bool
	steps  int // 3 stands for three or more
	sparse bool
}

// sparsePieces is the most pieces of a board that a beginner takes in at a glance.
const sparsePieces = 16

func kindOf(p Puzzle) kind {
	return kind{p.Mates(), min(p.Steps(), 3), pieces(p.Start) <= sparsePieces}
}

// maxShares are percentages. They add up to more than 100, so that the rarest
// kind does not decide how long the making of a set takes.
var maxShares = map[kind]int{
	{true, 1, true}: 18, {true, 1, false}: 11,
	{true, 2, true}: 14, {true, 2, false}: 16,
	{true, 3, true}: 8, {true, 3, false}: 8,
	{false, 1, true}: 13, {false, 1, false}: 7,
	{false, 2, true}: 18, {false, 2, false}: 20,
	{false, 3, true}: 5, {false, 3, false}: 5,
}

// rareShare is the percentage below which a theme is wanted, whatever the kind.
const rareShare = 3

// quotas keep a set spread over kinds and themes as it grows, so that the making
// of it may stop at any time.
type quotas struct {
	ids    map[string]bool
	kinds  map[kind]int
	themes map[Theme]int
}

func newQuotas(known []Puzzle) *quotas {
	q := &quotas{ids: map[string]bool{}, kinds: map[kind]int{}, themes: map[Theme]int{}}
	for _, p := range known {
		q.add(p)
	}
	return q
}

func (q *quotas) add(p Puzzle) {
	q.ids[p.ID()] = true
	q.kinds[kindOf(p)]++
	for _, theme := range p.Themes() {
		q.themes[theme]++
	}
}

func (q *quotas) want(p Puzzle) bool {
	if q.ids[p.ID()] {
		return false
	}
	isRare := func(theme Theme) bool { return q.isBelow(q.themes[theme], rareShare) }
	return q.isBelow(q.kinds[kindOf(p)], maxShares[kindOf(p)]) || slices.ContainsFunc(p.Themes(), isRare)
}

func (q *quotas) isBelow(count, share int) bool { return count*100 <= len(q.ids)*share }
