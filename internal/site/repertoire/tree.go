package repertoire

import (
	"iter"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Node is a move in a repertoire's tree, or its root, which has only a Position and ID.To.
type Node struct {
	ID       MoveID
	Move     xiangqi.Move
	Position xiangqi.Position // after the move
	Parent   *Node
	Children []*Node // in the order of their adding

	// Joins is the node that reached this position first, if another did. The
	// line then goes on from there, and this node has no children.
	Joins *Node
	// withheld says that the line goes on, but that its children are hidden.
	withheld bool
}

// Tree lays the repertoire out with each move once. A position's continuations
// follow the shortest way to it.
func (r *Repertoire) Tree() *Node {
	root := &Node{ID: MoveID{To: startKey()}, Position: xiangqi.Start()}
	first := map[Key]*Node{root.ID.To: root}
	queue := []*Node{root}
	for i := 0; i < len(queue); i++ {
		parent := queue[i]
		for _, next := range r.leaving[parent.ID.To] {
			node := &Node{ID: next.MoveID, Parent: parent, Joins: first[next.To]}
			node.Move = next.From.orient(next.move, parent.Position)
			node.Position, _ = parent.Position.Play(node.Move) // checked when it was added
			parent.Children = append(parent.Children, node)
			if node.Joins == nil {
				first[next.To] = node
				queue = append(queue, node)
			}
		}
	}
	return root
}

// All visits n and every node below it, a line before its alternatives.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for waiting := []*Node{n}; len(waiting) > 0; {
			node := waiting[len(waiting)-1]
			if !yield(node) {
				return
			}
			waiting = waiting[:len(waiting)-1]
			for _, child := range slices.Backward(node.Children) {
				waiting = append(waiting, child)
			}
		}
	}
}

// Ends returns the last move of each line below n that is not withheld.
func (n *Node) Ends() (ends []*Node) {
	for node := range n.All() {
		if len(node.Children) == 0 && node.Parent != nil && !node.withheld {
			ends = append(ends, node)
		}
	}
	return ends
}

// Path returns the nodes from the first move to n.
func (n *Node) Path() (path []*Node) {
	for node := n; node.Parent != nil; node = node.Parent {
		path = append(path, node)
	}
	slices.Reverse(path)
	return path
}

// Moves returns the moves from the start to n.
func (n *Node) Moves() (moves []xiangqi.Move) {
	for _, node := range n.Path() {
		moves = append(moves, node.Move)
	}
	return moves
}

// Branch returns the first move that the line ending at n shares with no other.
// Removing that move removes the line.
func (n *Node) Branch() *Node {
	node := n
	for node.Parent.Parent != nil && len(node.Parent.Children) == 1 {
		node = node.Parent
	}
	return node
}

// linesMissingFrom returns the lines that would give another repertoire all of r's moves.
func (r *Repertoire) linesMissingFrom(other *Repertoire) *record.Game {
	return r.Tree().recordOf(func(node *Node) bool { return !other.Has(node.ID) })
}

// recordOf returns the wanted nodes, with the moves that lead to them.
func (n *Node) recordOf(wanted func(*Node) bool) *record.Game {
	game := record.New(n.Position)
	written := map[*Node]*record.Node{n: &game.Root}
	var write func(*Node) *record.Node
	write = func(node *Node) *record.Node {
		if written[node] == nil {
			written[node] = write(node.Parent).Add(node.Move)
		}
		return written[node]
	}
	for node := range n.All() {
		if wanted(node) {
			write(node)
		}
	}
	return game
}
