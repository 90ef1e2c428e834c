package record

import (
	"iter"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A Node is a move and everything that follows it.
type Node struct {
	Move    xiangqi.Move
	Intro   string // a comment before the first move of a variation
	Comment string // a comment after the move
	Glyphs  []Glyph
	// Children are the replies: the one that continues this line, then its
	// alternatives. None may be nil.
	Children []*Node
}

// Next returns the node that continues the line, or nil at its end.
func (n *Node) Next() *Node {
	if len(n.Children) == 0 {
		return nil
	}
	return n.Children[0]
}

// Add appends a reply and returns it. The first continues the line; later
// ones start variations.
func (n *Node) Add(move xiangqi.Move) *Node {
	child := &Node{Move: move}
	n.Children = append(n.Children, child)
	return child
}

// AddLine adds consecutive moves, the first as [Node.Add] does, and returns
// the last node, which is n if there are no moves.
func (n *Node) AddLine(moves []xiangqi.Move) *Node {
	// Collections hold millions of moves, so a line takes two allocations.
	nodes := make([]Node, len(moves))
	links := make([]*Node, len(moves))
	for i, move := range moves {
		nodes[i].Move = move
		if n.Children == nil {
			n.Children = links[i : i : i+1]
		}
		n.Children = append(n.Children, &nodes[i])
		n = &nodes[i]
	}
	return n
}

// All visits n and every node below it, each before its children, and a line
// before its alternatives.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for waiting := []*Node{n}; len(waiting) > 0; {
			node := waiting[len(waiting)-1]
			waiting = waiting[:len(waiting)-1]
			if !yield(node) {
				return
			}
			for i := len(node.Children) - 1; i >= 0; i-- {
				waiting = append(waiting, node.Children[i])
			}
		}
	}
}
