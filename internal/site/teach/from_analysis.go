package teach

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// FromAnalysis drafts an item of the position after a node of a tree, which is 0 for its start. The line
// from there is the answer, and so is each variation that is not marked as a mistake. With no line, the
// draft is to win. The comments are both its explanation and its remarks, in case it is to be read instead.
func FromAnalysis(tree *analysis.Tree, node int) (Item, error) {
	written, err := tree.Record()
	if err != nil {
		return Item{}, err
	}
	if node < 0 || node > len(tree.Nodes) {
		return Item{}, analysis.ErrBadTree
	}
	position, err := written.Start.Position()
	if err != nil {
		return Item{}, err
	}
	branches := branchesTo(tree, node)
	if mates(position, movesAlong(&written.Root, branches)...) {
		branches = beforeMate(position, branches)
	}
	from := &written.Root
	for _, branch := range branches {
		from = from.Children[branch]
		position = after(position, from.Move)
	}
	search := answerSearch{pupil: position.Turn(), acceptsUnmarked: true}
	search.follow(from, position, nil)
	item := Item{Kind: exercise.Win, Start: position, Rules: tree.Rules, Lines: wholeLines(search.lines), Explanation: from.Comment}
	if len(item.Lines) > 0 {
		main := item.Lines[0][:min(len(item.Lines[0]), MaxLineLength)]
		item.Kind, item.Explanation = exercise.Find, paragraphs(from.Comment, commentsOn(from, main, position.Turn()))
		item.Remarks = remarksOn(from, main)
	}
	_ = item.Shorten(MaxLineLength) // the coach sees the draft before saving it
	return item, nil
}

// branchesTo returns which reply to take at each step from the start to a node of a checked tree.
func branchesTo(tree *analysis.Tree, node int) (branches []int) {
	replies := make([]int, len(tree.Nodes)+1)
	places := make([]int, len(tree.Nodes))
	for i, listed := range tree.Nodes {
		places[i] = replies[listed.Parent]
		replies[listed.Parent]++
	}
	for ; node > 0; node = tree.Nodes[node-1].Parent {
		branches = append(branches, places[node-1])
	}
	slices.Reverse(branches)
	return branches
}

func movesAlong(node *record.Node, branches []int) (moves []xiangqi.Move) {
	for _, branch := range branches {
		node = node.Children[branch]
		moves = append(moves, node.Move)
	}
	return moves
}

// beforeMate is for a coach who has played the answer to its end. It goes back to the
// winner's first move in a problem, and to the last in a whole game.
func beforeMate(start xiangqi.Position, branches []int) []int {
	if len(branches) == 0 {
		return nil
	}
	last := len(branches) - 1
	if isOpeningPosition(start) || len(branches) > MaxLineLength {
		return branches[:last]
	}
	return branches[:last%2]
}

// remarksOn returns the comment on each move of a line.
func remarksOn(node *record.Node, line []xiangqi.Move) (remarks []string) {
	for _, move := range line {
		at := slices.IndexFunc(node.Children, func(child *record.Node) bool { return child.Move == move })
		if at < 0 {
			break
		}
		node = node.Children[at]
		remarks = append(remarks, paragraphs(node.Intro, node.Comment))
	}
	return remarks
}
