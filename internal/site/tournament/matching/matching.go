// Package matching finds the best perfect matching of a general graph, by any
// number of criteria in order of importance.
//
// The usual way gives each criterion a field of one weight, thousands of bits wide.
// This package is as exact, but takes one criterion at a time in machine words.
// Edmonds' blossom algorithm finds a cheapest matching together with a proof, and
// that proof describes every cheapest matching: they are those that use only edges
// without slack, and leave each of certain odd sets by a single edge. The next
// criterion is solved under those conditions.
package matching

import "math"

// unmatched is the mate of a vertex that has none yet.
const unmatched = -1

// Candidates are the perfect matchings of a graph that are still in the running.
// There is always at least one.
type Candidates struct {
	edges   []bitset // each vertex's neighbours
	oddSets []bitset // a candidate has as many edges within these as can be
	mate    []int    // one of the candidates
	costs   []int64  // the solver's matrix, kept to be used again
}

// Perfect returns all perfect matchings of the graph on the vertices 0 to n-1 that
// has the given edges, or false if there is none. It asks about each u < v once.
func Perfect(n int, joined func(u, v int) bool) (*Candidates, bool) {
	c := &Candidates{edges: make([]bitset, n), mate: make([]int, n), costs: make([]int64, n*n)}
	for v := range n {
		c.edges[v], c.mate[v] = newBitset(n), unmatched
	}
	for u := range n {
		for v := u + 1; v < n; v++ {
			if joined(u, v) {
				c.edges[u].add(v)
				c.edges[v].add(u)
			}
		}
	}
	if n%2 == 1 || !newSolver(c).solve() {
		return nil, false
	}
	return c, true
}

// Mate returns the partner of a vertex in one of the candidates. It is the same
// candidate for all vertices, until the candidates are narrowed again.
func (c *Candidates) Mate(v int) int { return c.mate[v] }

// Minimise keeps the candidates whose edges cost least in total, and returns that
// total. Only edges at the first few vertices cost anything: cost is asked about
// u < v with u < few. It must return a number from 0 to math.MaxInt32.
func (c *Candidates) Minimise(few int, cost func(u, v int) int) int {
	if c.total(few, cost) > 0 {
		c.solve(few, cost)
		return c.total(few, cost)
	}
	for u := range few {
		for v := range c.edges[u].from(u + 1) {
			if cost(u, v) > 0 {
				c.cut(u, v)
			}
		}
	}
	return 0
}

// MinimiseAt keeps the candidates in which one vertex has the cheapest partner that
// it can get. Costs are as for Minimise, but the usual case takes only linear time.
func (c *Candidates) MinimiseAt(vertex int, cost func(partner int) int) {
	least := math.MaxInt
	for v := range c.edges[vertex].from(0) {
		least = min(least, cost(v))
	}
	for v := range c.edges[vertex].from(0) {
		if cost(c.mate[vertex]) > least && cost(v) == least {
			c.trySwap(vertex, v)
		}
	}
	if cost(c.mate[vertex]) > least {
		c.solve(vertex+1, func(u, v int) int {
			switch vertex {
			case u:
				return cost(v)
			case v:
				return cost(u)
			default:
				return 0
			}
		})
	}

	mate := c.mate[vertex]
	c.keepOnly(vertex, func(v int) bool { return cost(v) == cost(mate) })
	if c.edges[vertex].count() == 1 {
		// No candidate uses these edges, and they would mislead later swaps.
		c.keepOnly(mate, func(v int) bool { return v == vertex })
	}
}

func (c *Candidates) total(few int, cost func(u, v int) int) int {
	total := 0
	for u, v := range c.mate[:few] {
		if u < v {
			total += cost(u, v)
		}
	}
	return total
}

func (c *Candidates) cut(u, v int) {
	c.edges[u].remove(v)
	c.edges[v].remove(u)
}

func (c *Candidates) keepOnly(vertex int, keep func(partner int) bool) {
	for v := range c.edges[vertex].from(0) {
		if !keep(v) {
			c.cut(vertex, v)
		}
	}
}

// trySwap matches u with v and their mates with each other, if that gives a candidate.
func (c *Candidates) trySwap(u, v int) {
	x, y := c.mate[u], c.mate[v]
	if c.edges[x].has(y) && c.depth(u, v)+c.depth(x, y) == c.depth(u, x)+c.depth(v, y) {
		c.mate[u], c.mate[v] = v, u
		c.mate[x], c.mate[y] = y, x
	}
}

// depth returns the number of odd sets that an edge lies within.
func (c *Candidates) depth(u, v int) int {
	depth := 0
	for _, set := range c.oddSets {
		if set.has(u) && set.has(v) {
			depth++
		}
	}
	return depth
}

// solve finds a cheapest candidate, and drops all that cost more.
func (c *Candidates) solve(few int, cost func(u, v int) int) {
	n := len(c.mate)
	clear(c.costs)
	var dearest int64
	for u := range few {
		for v := range c.edges[u].from(u + 1) {
			// Even costs keep all the duals whole.
			if doubled := 2 * int64(cost(u, v)); doubled != 0 {
				c.costs[u*n+v], c.costs[v*n+u] = doubled, doubled
				dearest = max(dearest, doubled)
			}
		}
	}
	// The earlier criteria come first, so an edge within one of their sets is worth
	// more than a whole matching can cost.
	for _, set := range c.oddSets {
		c.addWithin(set, -(dearest*int64(n/2) + 2))
	}

	s := newSolver(c)
	if !s.solve() {
		panic("matching: the last candidate was lost")
	}

	c.oddSets = nil
	for set, dual := range s.provingSets() {
		c.oddSets = append(c.oddSets, set)
		c.addWithin(set, 2*dual)
	}
	for u := range n {
		for v := range c.edges[u].from(0) {
			if s.slack(u, v) != 0 {
				c.edges[u].remove(v)
			}
		}
	}
}

func (c *Candidates) addWithin(set bitset, amount int64) {
	n := len(c.mate)
	for u := range set.from(0) {
		row := c.costs[u*n : (u+1)*n]
		for v := range set.from(0) {
			row[v] += amount
		}
	}
}
