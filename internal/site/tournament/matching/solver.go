package matching

import "math"

const infinite = math.MaxInt64

// solver is Edmonds' primal-dual algorithm for a perfect matching of least cost.
// It grows one alternating tree at a time, along edges without slack, and changes
// the duals when the tree can grow no further.
type solver struct {
	n     int
	edges []bitset
	costs []int64 // a matrix of even numbers
	mate  []int

	// potential is a vertex's own dual plus those of the blossoms around it.
	potential []int64
	leaves    []blossom  // each vertex alone
	top       []*blossom // the outermost blossom around each vertex

	queue []int // outer vertices whose edges have not been looked at
	// nearest is each vertex's edge of least slack to an outer vertex in another
	// blossom. An edge between two outer vertices is known only to the one that was
	// scanned later, and may since have been shrunk into a blossom.
	nearest []approach
}

type approach struct {
	outer int
	slack int64
}

// newSolver works on the candidates' matching in place.
func newSolver(c *Candidates) *solver {
	n := len(c.mate)
	s := &solver{
		n: n, edges: c.edges, costs: c.costs, mate: c.mate,
		potential: make([]int64, n), leaves: make([]blossom, n), top: make([]*blossom, n),
		nearest: make([]approach, n),
	}
	for v := range n {
		s.leaves[v].base = v
		s.top[v] = &s.leaves[v]
	}
	return s
}

// slack is right only for an edge between different outermost blossoms.
func (s *solver) slack(u, v int) int64 {
	return s.costs[u*s.n+v] - s.potential[u] - s.potential[v]
}

// solve reports whether there is a perfect matching.
func (s *solver) solve() bool {
	s.start()
	for v := range s.n {
		if s.mate[v] == unmatched && !s.search(v) {
			return false
		}
	}
	return true
}

// start chooses the first duals, keeps what it can of the old matching, and adds
// to that greedily. Most vertices then need no search.
func (s *solver) start() {
	for u := range s.n {
		cheapest := int64(math.MaxInt32)
		row := s.costs[u*s.n : (u+1)*s.n]
		for v := range s.edges[u].from(0) {
			cheapest = min(cheapest, row[v])
		}
		s.potential[u] = cheapest / 2
	}
	for u, v := range s.mate {
		if v != unmatched && s.slack(u, v) != 0 {
			s.mate[u] = unmatched
		}
	}
	for u := range s.n {
		if s.mate[u] == unmatched {
			s.matchGreedily(u)
		}
	}
}

func (s *solver) matchGreedily(u int) {
	least, partner := int64(infinite), unmatched
	for v := range s.edges[u].from(0) {
		slack := s.slack(u, v)
		if slack < least {
			least, partner = slack, unmatched
		}
		if slack == least && partner == unmatched && s.mate[v] == unmatched {
			partner = v
		}
	}
	if least != infinite {
		s.potential[u] += least
	}
	if partner != unmatched {
		s.mate[u], s.mate[partner] = partner, u
	}
}

// search grows a tree from an unmatched vertex until it has matched it, and
// reports whether it could.
func (s *solver) search(root int) bool {
	for v := range s.n {
		s.top[v].label = unreached
		s.nearest[v].slack = infinite
	}
	s.queue = s.queue[:0]
	s.attach(s.top[root], outer, edge{root, unmatched})

	for scanned := 0; s.mate[root] == unmatched; {
		if scanned < len(s.queue) {
			s.scan(s.queue[scanned])
			scanned++
			continue
		}
		v, change := s.nextEvent()
		if change == infinite {
			return false
		}
		s.changeDuals(change)
		if s.top[v].label == inner {
			s.expand(s.top[v])
		} else {
			s.follow(s.nearest[v].outer, v)
		}
	}
	return true
}

// scan looks at the edges of a vertex that has become outer.
func (s *solver) scan(u int) {
	s.nearest[u].slack = infinite
	for v := range s.edges[u].from(0) {
		other := s.top[v]
		if other == s.top[u] {
			continue
		}
		slack := s.slack(u, v)
		if other.label != outer && slack < s.nearest[v].slack {
			s.nearest[v] = approach{u, slack}
		}
		if other.label == outer && slack < s.nearest[u].slack {
			s.nearest[u] = approach{v, slack}
		}
		if slack == 0 && other.label != inner && s.follow(u, v) {
			return
		}
	}
}

// follow takes an edge without slack from an outer vertex to one that is not
// inner. It reports whether that ended the search.
func (s *solver) follow(u, v int) bool {
	reached := s.top[v]
	mate := s.mate[reached.base]
	switch {
	case reached.label == outer:
		s.shrink(u, v)
	case mate == unmatched:
		s.augment(u, v)
		return true
	default:
		s.attach(reached, inner, edge{v, u})
		s.attach(s.top[mate], outer, edge{mate, reached.base})
	}
	return false
}

// nextEvent returns how far the duals can change, and the vertex that stops them.
func (s *solver) nextEvent() (vertex int, change int64) {
	change = infinite
	for v, b := range s.top {
		limit := s.nearest[v].slack
		switch {
		case b.label == inner && b.children == nil:
			continue
		case b.label == inner:
			limit = b.dual
		case b.label == outer:
			if limit != infinite && limit/2 < change && s.top[s.nearest[v].outer] == b {
				limit = s.findNearest(v)
			}
			if limit != infinite {
				limit /= 2
			}
		}
		if limit < change {
			vertex, change = v, limit
		}
	}
	return vertex, change
}

// findNearest replaces an outer vertex's nearest edge, and returns its slack.
func (s *solver) findNearest(u int) int64 {
	best := approach{slack: infinite}
	for v := range s.edges[u].from(0) {
		if other := s.top[v]; other.label == outer && other != s.top[u] && s.slack(u, v) < best.slack {
			best = approach{v, s.slack(u, v)}
		}
	}
	s.nearest[u] = best
	return best.slack
}

// changeDuals raises the duals of the outer blossoms and lowers those of the inner.
func (s *solver) changeDuals(change int64) {
	if change == 0 {
		return
	}
	for v, b := range s.top {
		own := int64(b.label) * change
		s.potential[v] += own
		if b.base == v {
			b.dual += own
		}
		if s.nearest[v].slack != infinite {
			s.nearest[v].slack -= change + own
		}
	}
}

// augment flips the path from the root to an unmatched vertex v, which the outer
// vertex u has reached.
func (s *solver) augment(u, v int) {
	for {
		up := s.top[u].up
		s.match(s.top[u], s.top[v], edge{u, v})
		if up.to == unmatched {
			return
		}
		entry := s.top[up.to].up
		u, v = entry.to, entry.from
	}
}
