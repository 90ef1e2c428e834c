package repertoire

import (
	"iter"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Node is a move in a repertoire's tree, or its root, which has only ID.To.
//
// It holds no position. A request needs few of those, and they would take most of
// a tree's time and memory.
type Node struct {
	ID       MoveID
	Parent   *Node
	Children []*Node // in the order of their adding

	// Joins is the node that reached this position first, if another did. The
	// line then goes on from there, and this node has no children.
	Joins *Node

	move xiangqi.Move  // as in a step, so perhaps on the other wing
	turn xiangqi.Color // after the move
	// withheld says that the line goes on, but that its children are hidden.
	withheld bool
}

// Tree lays the repertoire out with each move once. A position's continuations
// follow the shortest way to it.
func (r *Repertoire) Tree() *Node {
	nodes := make([]Node, 1, r.Size()+1) // never outgrown, so pointers into it hold
	nodes[0] = Node{ID: MoveID{To: startKey()}, turn: xiangqi.Red}
	first := make(map[Key]*Node, len(r.leaving))
	first[startKey()] = &nodes[0]
	for i := 0; i < len(nodes); i++ {
		parent := &nodes[i]
		if parent.Joins != nil {
			continue
		}
		for _, next := range r.leaving[parent.ID.To] {
			nodes = append(nodes, Node{ID: next.MoveID, Parent: parent, move: next.move, turn: parent.turn.Other()})
			node := &nodes[len(nodes)-1]
			parent.Children = append(parent.Children, node)
			if node.Joins = first[next.To]; node.Joins == nil {
				first[next.To] = node
			}
		}
	}
	return &nodes[0]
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

// Line returns the moves from the start to n, and the position after them.
func (n *Node) Line() (moves []xiangqi.Move, position xiangqi.Position) {
	var path []*Node
	for node := n; node.Parent != nil; node = node.Parent {
		path = append(path, node)
	}
	moves, position = make([]xiangqi.Move, len(path)), xiangqi.Start()
	slices.Reverse(path)
	for ply, node := range path {
		moves[ply], position = node.playIn(position)
	}
	return moves, position
}

// playIn takes the position of n's parent, and returns n's move on that wing and its result.
func (n *Node) playIn(before xiangqi.Position) (xiangqi.Move, xiangqi.Position) {
	move := n.ID.From.orient(n.move, before)
	after, _ := before.Play(move) // checked when it was added
	return move, after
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

// recordOf returns the wanted nodes below a root, with the moves that lead to them.
func (n *Node) recordOf(wanted func(*Node) bool) *record.Game {
	type entry struct {
		node     *record.Node
		position xiangqi.Position
	}
	game := record.New(xiangqi.Start())
	written := map[*Node]*entry{n: {&game.Root, xiangqi.Start()}}
	var write func(*Node) *entry
	write = func(node *Node) *entry {
		if written[node] == nil {
			parent := write(node.Parent)
			move, after := node.playIn(parent.position)
			written[node] = &entry{parent.node.Add(move), after}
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
