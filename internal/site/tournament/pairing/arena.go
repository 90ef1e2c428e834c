package pairing

import (
	"cmp"
	"math"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/matching"
)

// Waiting is a player in an arena who is ready for a game.
type Waiting struct {
	Number        int
	Rank          int // in the standings, from 1
	Rating        int
	LastOpponent  int   // a Number, or 0
	ColourBalance int   // games as Red less games as Black
	Avoids        []int // the Numbers of those whom the player must not meet
}

// Arena pairs as many waiting players as it can without an immediate rematch or a pair
// to avoid, at the least total cost. A pair costs more the further apart its ranks and
// ratings are, and ranks matter most near the top. The best-ranked pair comes first.
func Arena(waiting []Waiting) []Pair {
	if len(waiting) < 2 {
		return nil
	}
	players := slices.SortedFunc(slices.Values(waiting), func(a, b Waiting) int {
		return cmp.Or(cmp.Compare(a.Rank, b.Rank), cmp.Compare(a.Number, b.Number))
	})
	n := len(players)
	worst := max(1, players[n-1].Rank)
	avoided := map[[2]int]bool{}
	for _, player := range players {
		for _, other := range player.Avoids {
			avoided[[2]int{player.Number, other}] = true
		}
	}
	admits := func(player, other *Waiting) bool {
		return player.LastOpponent != other.Number && (len(player.Avoids) == 0 || !avoided[[2]int{player.Number, other.Number}])
	}
	// Those who wait on are matched with a spare vertex, or with somebody they cannot play.
	plays := func(u, v int) bool {
		return v < n && admits(&players[u], &players[v]) && admits(&players[v], &players[u])
	}

	candidates, _ := matching.Perfect(n+n%2, func(int, int) bool { return true })
	candidates.Minimise(n, func(u, v int) int { return count(v < n && !plays(u, v)) })
	candidates.Minimise(n, func(u, v int) int {
		if !plays(u, v) {
			return 0
		}
		return arenaCost(players[u], players[v], worst)
	})

	var pairs []Pair
	for u := range n {
		if v := candidates.Mate(u); u < v && plays(u, v) {
			pairs = append(pairs, arenaColours(players[u], players[v]))
		}
	}
	return pairs
}

func arenaCost(better, other Waiting, worstRank int) int {
	perRank := 300 + 1700*(worstRank-better.Rank)/worstRank
	return min((other.Rank-better.Rank)*perRank+abs(better.Rating-other.Rating), math.MaxInt32)
}

// arenaColours gives Red to whoever has had it less, or else to the worse rank.
func arenaColours(better, other Waiting) Pair {
	if better.ColourBalance < other.ColourBalance {
		return Pair{Red: better.Number, Black: other.Number}
	}
	return Pair{Red: other.Number, Black: better.Number}
}
