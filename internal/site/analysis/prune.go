package analysis

import (
	"iter"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/record"
)

// Prune cuts a record down to at most so many moves, and returns how many it
// removed. It keeps the main line, then its variations, then theirs, and so on.
func Prune(game *record.Game, limit int) (removed int) {
	total := game.Count()
	if total <= limit {
		return 0
	}
	kept := map[*record.Node]bool{}
	for node := range byImportance(game) {
		// The root is kept too, and is no move.
		if len(kept) > limit {
			break
		}
		kept[node] = true
	}
	for node := range kept {
		node.Children = slices.DeleteFunc(node.Children, func(child *record.Node) bool { return !kept[child] })
	}
	return total - limit
}

// byImportance yields the root and the main line, then its variations, then theirs.
func byImportance(game *record.Game) iter.Seq[*record.Node] {
	return func(yield func(*record.Node) bool) {
		lines := []*record.Node{&game.Root}
		for i := 0; i < len(lines); i++ {
			for node := lines[i]; node != nil; node = node.Next() {
				if !yield(node) {
					return
				}
				if len(node.Children) > 1 {
					lines = append(lines, node.Children[1:]...)
				}
			}
		}
	}
}
