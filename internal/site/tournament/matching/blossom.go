package matching

import (
	"iter"
	"slices"
)

// label is a blossom's place in the tree, and the direction in which its dual moves.
type label int8

const (
	inner     label = -1
	unreached label = 0
	outer     label = 1
)

type edge struct{ from, to int }

func (e edge) reversed() edge { return edge{e.to, e.from} }

// blossom is a single vertex, or an odd cycle of smaller blossoms in which every
// vertex but the base is matched.
type blossom struct {
	parent   *blossom
	children []*blossom // the first holds the base
	links    []edge     // links[i] leads from children[i] to the next; the odd ones are matched
	base     int
	dual     int64

	label label
	up    edge // to its parent in the tree
}

func (b *blossom) eachVertex(visit func(v int)) {
	if b.children == nil {
		visit(b.base)
	}
	for _, child := range b.children {
		child.eachVertex(visit)
	}
}

// attach puts an outermost blossom into the tree.
func (s *solver) attach(b *blossom, label label, up edge) {
	b.label, b.up = label, up
	if label == outer {
		b.eachVertex(func(v int) { s.queue = append(s.queue, v) })
	}
}

// pathToRoot returns the blossoms from that of a vertex up to the tree's root.
func (s *solver) pathToRoot(v int) []*blossom {
	var path []*blossom
	for ; v != unmatched; v = s.top[v].up.to {
		path = append(path, s.top[v])
	}
	return path
}

// shrink makes one blossom of the cycle that an edge between outer vertices closes.
func (s *solver) shrink(u, v int) {
	down, up := s.pathToRoot(u), s.pathToRoot(v)
	var fork *blossom
	for len(down) > 0 && len(up) > 0 && down[len(down)-1] == up[len(up)-1] {
		fork = down[len(down)-1]
		down, up = down[:len(down)-1], up[:len(up)-1]
	}

	b := &blossom{children: []*blossom{fork}, base: fork.base, label: outer, up: fork.up}
	for _, child := range slices.Backward(down) {
		b.links = append(b.links, child.up.reversed())
		b.children = append(b.children, child)
	}
	b.links = append(b.links, edge{u, v})
	for _, child := range up {
		b.children = append(b.children, child)
		b.links = append(b.links, child.up)
	}

	for _, child := range b.children {
		child.parent = b
		if child.label == inner {
			s.attach(child, outer, child.up)
		}
	}
	b.eachVertex(func(v int) { s.top[v] = b })
}

// expand replaces an inner blossom by its children. Those on the even path from
// where the tree enters it to its base stay in the tree.
func (s *solver) expand(b *blossom) {
	i := s.childIndex(b, b.up.from)
	for _, child := range b.children {
		child.parent, child.label = nil, unreached
		child.eachVertex(func(v int) { s.top[v] = child })
	}

	s.attach(b.children[i], inner, b.up)
	forwards := i%2 == 1
	for label := outer; i != 0; label = -label {
		var up edge
		if forwards {
			up = b.links[i].reversed()
			i = (i + 1) % len(b.children)
		} else {
			i--
			up = b.links[i]
		}
		s.attach(b.children[i], label, up)
	}
}

// childIndex returns which of a blossom's children holds a vertex.
func (s *solver) childIndex(b *blossom, v int) int {
	child := &s.leaves[v]
	for child.parent != b {
		child = child.parent
	}
	return slices.Index(b.children, child)
}

// match puts an edge between two blossoms into the matching.
func (s *solver) match(from, to *blossom, e edge) {
	s.rebase(from, e.from)
	s.rebase(to, e.to)
	s.mate[e.from], s.mate[e.to] = e.to, e.from
}

// rebase matches a blossom's vertices afresh, so that v is the one left over.
func (s *solver) rebase(b *blossom, v int) {
	if b.base == v {
		return
	}
	first := s.childIndex(b, v)
	b.children = slices.Concat(b.children[first:], b.children[:first])
	b.links = slices.Concat(b.links[first:], b.links[:first])
	b.base = v
	s.rebase(b.children[0], v)
	for i := 1; i < len(b.children); i += 2 {
		s.match(b.children[i], b.children[i+1], b.links[i])
	}
}

// provingSets yields the vertices and dual of each blossom whose dual is not zero.
func (s *solver) provingSets() iter.Seq2[bitset, int64] {
	return func(yield func(bitset, int64) bool) {
		for v := range s.n {
			// Each blossom is reached once, from its base.
			for b := s.leaves[v].parent; b != nil && b.base == v; b = b.parent {
				if b.dual == 0 {
					continue
				}
				set := newBitset(s.n)
				b.eachVertex(set.add)
				if !yield(set, b.dual) {
					return
				}
			}
		}
	}
}
