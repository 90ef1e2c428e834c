package pairing

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomWaiting(random *rand.Rand, players int) []Waiting {
	waiting := make([]Waiting, players)
	for i, rank := range random.Perm(players * 3 / 2)[:players] {
		waiting[i] = Waiting{Number: i + 1, Rank: rank + 1, Rating: 1000 + random.IntN(1500), LastOpponent: random.IntN(players + 1)}
	}
	return waiting
}

func TestArena(t *testing.T) {
	cases := []struct {
		name    string
		waiting []Waiting
		want    []Pair
	}{
		{"nobody", nil, nil},
		{"alone", []Waiting{{Number: 1, Rank: 1}}, nil},
		{"no immediate rematch", []Waiting{{Number: 1, Rank: 1, LastOpponent: 2}, {Number: 2, Rank: 2}}, nil},
		{
			"neighbours meet, and the odd one waits",
			[]Waiting{{Number: 7, Rank: 21}, {Number: 8, Rank: 2}, {Number: 9, Rank: 10}, {Number: 3, Rank: 1}, {Number: 4, Rank: 20}},
			[]Pair{{8, 3}, {7, 4}},
		},
		{
			"ratings decide among equal ranks",
			[]Waiting{{Number: 1, Rank: 1, Rating: 2000}, {Number: 2, Rank: 1, Rating: 1200}, {Number: 3, Rank: 1, Rating: 1950}},
			[]Pair{{3, 1}},
		},
		{
			"Red goes to whoever has had it less",
			[]Waiting{{Number: 1, Rank: 1, ColourBalance: -1}, {Number: 2, Rank: 2}},
			[]Pair{{1, 2}},
		},
	}
	for _, c := range cases {
		if got := Arena(c.waiting); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

// gameWorth is more than any games can cost, so that more games always gain more.
const gameWorth = 1_000_000

// gain returns a game's worth less its cost, or 0 if it must not be played.
func gain(a, b Waiting, worst int) int {
	if a.LastOpponent == b.Number || b.LastOpponent == a.Number {
		return 0
	}
	return gameWorth - abs(a.Rank-b.Rank)*(300+1700*(worst-min(a.Rank, b.Rank))/worst) - abs(a.Rating-b.Rating)
}

func greatestGain(waiting []Waiting, worst int) int {
	if len(waiting) < 2 {
		return 0
	}
	best := greatestGain(waiting[1:], worst)
	for i := 1; i < len(waiting); i++ {
		best = max(best, gain(waiting[0], waiting[i], worst)+greatestGain(slices.Concat(waiting[1:i], waiting[i+1:]), worst))
	}
	return best
}

func TestArenaMakesTheMostGamesAtTheLeastCost(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 5))
		waiting := randomWaiting(random, 2+random.IntN(7))
		worst := slices.MaxFunc(waiting, func(a, b Waiting) int { return a.Rank - b.Rank }).Rank

		pairs := Arena(waiting)
		got := 0
		for _, pair := range pairs {
			got += gain(waiting[pair.Red-1], waiting[pair.Black-1], worst)
		}
		different := len(slices.Compact(seated(Round{Boards: pairs})))
		if want := greatestGain(waiting, worst); got != want || different != 2*len(pairs) || len(pairs) != want/gameWorth+count(want > 0) {
			t.Errorf("seed %d: %v gains %d, want %d", seed, pairs, got, want)
		}
	}
}
