package pairing

import "slices"

// The rules generate a bracket's candidates in a fixed order, and the earliest of
// the best wins. This file finds that one without generating the others.

// orderMovers decides which movers are paired here, and then with whom.
func (b *bracket) orderMovers() {
	for u := range b.movers {
		b.minimiseAt(u, func(v int) int { return count(v >= b.end) })
	}
	for u := range b.movers {
		b.takeBestOpponent(u)
	}
}

// takeBestOpponent gives a player the highest-ranked opponent that they can have.
// It does not choose among those outside the bracket.
func (b *bracket) takeBestOpponent(u int) {
	b.minimiseAt(u, func(v int) int { return min(v, b.end) })
}

// orderRemainder pairs the residents who do not meet movers. The rules put the
// first of them into S1, one for each pair, and let those lead their pairs. They
// try the least exchange between S1 and the others, and then transpositions.
func (b *bracket) orderRemainder() {
	var remainder []int
	pairs := 0
	for u := b.movers; u < b.end; u++ {
		if v := b.candidates.Mate(u); v >= b.movers {
			remainder = append(remainder, u)
			pairs += count(b.leads(u, v))
		}
	}
	if pairs == 0 {
		return
	}

	b.chooseExchange(remainder, pairs)
	for _, u := range remainder {
		if b.leads(u, b.candidates.Mate(u)) {
			b.takeBestOpponent(u)
		}
	}
}

// leads reports whether u is the higher-ranked player of a pair in the bracket.
func (b *bracket) leads(u, partner int) bool { return u < partner && partner < b.end }

// chooseExchange narrows the candidates until they agree on who leads a pair.
func (b *bracket) chooseExchange(remainder []int, pairs int) {
	place := make([]int, len(b.players)+1) // in the remainder, from 1
	for i, u := range remainder {
		place[u] = i + 1
	}
	exchanged := func(u, partner int) bool {
		return place[u] != 0 && b.leads(u, partner) != (place[u] <= pairs)
	}
	minimiseOverPlayers := func(cost func(u, partner int) int) int {
		return b.minimise(b.end, func(u, v int) int { return cost(u, v) + cost(v, u) })
	}

	swapped := minimiseOverPlayers(func(u, partner int) int { return count(exchanged(u, partner)) }) / 2
	if swapped == 0 {
		return
	}
	// As many enter S1 as leave it, so this is the difference of their places' sums.
	minimiseOverPlayers(func(u, partner int) int { return count(exchanged(u, partner)) * abs(place[u]-pairs) })

	// On each side, those nearest to the dividing line are exchanged first.
	leaving := slices.Clone(remainder[:pairs])
	slices.Reverse(leaving)
	chosen := make([]bool, len(place))
	for _, side := range [][]int{leaving, remainder[pairs:]} {
		for i, found := 0, 0; i < len(side) && found < swapped; i++ {
			u := side[i]
			b.minimiseAt(u, func(v int) int { return count(!exchanged(u, v)) })
			chosen[u] = exchanged(u, b.candidates.Mate(u))
			found += count(chosen[u])
		}
	}
	// This changes no candidate, but dropping edges that none uses speeds the rest.
	minimiseOverPlayers(func(u, partner int) int { return count(exchanged(u, partner) != chosen[u]) })
}
