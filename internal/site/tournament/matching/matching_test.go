package matching

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// allPerfect lists every perfect matching of a small graph, as each vertex's mate.
func allPerfect(joined [][]int) [][]int {
	var all [][]int
	mate := slices.Repeat([]int{unmatched}, len(joined))
	var extend func()
	extend = func() {
		u := slices.Index(mate, unmatched)
		if u < 0 {
			all = append(all, slices.Clone(mate))
			return
		}
		for v := u + 1; v < len(mate); v++ {
			if mate[v] == unmatched && joined[u][v] != 0 {
				mate[u], mate[v] = v, u
				extend()
				mate[u], mate[v] = unmatched, unmatched
			}
		}
	}
	extend()
	return all
}

// randomMatrix returns a symmetric matrix of numbers below a limit.
func randomMatrix(random *rand.Rand, n, limit int) [][]int {
	matrix := make([][]int, n)
	for u := range n {
		matrix[u] = make([]int, n)
		for v := range u {
			matrix[u][v] = random.IntN(limit)
			matrix[v][u] = matrix[u][v]
		}
	}
	return matrix
}

// cheapest returns the matchings of least cost, and that cost.
func cheapest(matchings [][]int, cost func(mate []int) int) ([][]int, int) {
	least := cost(slices.MinFunc(matchings, func(a, b []int) int { return cost(a) - cost(b) }))
	return slices.DeleteFunc(matchings, func(mate []int) bool { return cost(mate) > least }), least
}

func TestCriteriaNarrowTheCandidatesAsBruteForceDoes(t *testing.T) {
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 1))
		n := random.IntN(11) + 2
		joined := randomMatrix(random, n, 2+random.IntN(3))
		want := allPerfect(joined)
		c, ok := Perfect(n, func(u, v int) bool { return joined[u][v] != 0 })
		if ok != (len(want) > 0) {
			t.Fatalf("seed %d: found = %v, but there are %d matchings", seed, ok, len(want))
		}

		for step := 0; ok && step < 8; step++ {
			limits := []int{2, 2, 2, 3, 10, 1<<31 - 1}
			costs := randomMatrix(random, n, limits[random.IntN(len(limits))])
			if random.IntN(3) == 0 {
				vertex := random.IntN(n)
				c.MinimiseAt(vertex, func(v int) int { return costs[vertex][v] })
				want, _ = cheapest(want, func(mate []int) int { return costs[vertex][mate[vertex]] })
			} else {
				few := min(n, 1+random.IntN(2*n))
				cost := func(u, v int) int { return costs[u][v] }
				var least int
				want, least = cheapest(want, func(mate []int) int { return (&Candidates{mate: mate}).total(few, cost) })
				if got := c.Minimise(few, cost); got != least {
					t.Fatalf("seed %d, step %d: cost %d, want %d", seed, step, got, least)
				}
			}
			if !slices.ContainsFunc(want, func(mate []int) bool { return slices.Equal(mate, c.mate) }) {
				t.Fatalf("seed %d, step %d: %v is not among the best, %v", seed, step, c.mate, want)
			}
		}
	}
}

// Points in a plane make deeply nested blossoms. Brute force cannot check so large
// a graph, but duals that leave no edge a negative slack and add up to the
// matching's cost prove that none is cheaper.
func TestLargeMatchingsComeWithAProof(t *testing.T) {
	const n = 120
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 2))
		x, y := random.Perm(n), random.Perm(n)
		cost := func(u, v int) int { return 2 * (max(x[u]-x[v], x[v]-x[u]) + max(y[u]-y[v], y[v]-y[u])) }
		c, _ := Perfect(n, func(int, int) bool { return true })
		for i := range c.costs {
			c.costs[i] = int64(cost(i/n, i%n))
		}
		s := newSolver(c)
		s.solve()

		var bound int64
		for _, potential := range s.potential {
			bound += potential
		}
		for set, dual := range s.provingSets() {
			if dual < 0 || set.count()%2 == 0 {
				t.Fatalf("seed %d: a set of %d has the dual %d", seed, set.count(), dual)
			}
			bound -= dual * int64(set.count()-1)
			c.addWithin(set, 2*dual)
		}
		for u := range n {
			if c.Mate(c.Mate(u)) != u {
				t.Fatalf("seed %d: %d is not its mate's mate", seed, u)
			}
			for v := range u {
				if s.slack(u, v) < 0 {
					t.Fatalf("seed %d: the edge %d-%d has the slack %d", seed, u, v, s.slack(u, v))
				}
			}
		}
		if got := c.total(n, cost); int64(got) != bound {
			t.Fatalf("seed %d: the matching costs %d, but only %d is proved", seed, got, bound)
		}
	}
}
