package teach

import (
	"fmt"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// answerSearch collects the lines of a record's tree that are answers. Every other defence
// is one. Another move of the pupil's more often shows what fails, so it has to prove itself.
type answerSearch struct {
	pupil xiangqi.Color
	lines [][]xiangqi.Move

	// acceptsUnmarked waives the proof, for a coach who reviews the lines.
	acceptsUnmarked bool
}

// answersFrom returns up to MaxLines answers, the main one first.
func answersFrom(from *record.Node, position xiangqi.Position) [][]xiangqi.Move {
	search := answerSearch{pupil: position.Turn()}
	search.follow(from, position, nil)
	return wholeLines(search.lines)
}

// A fork is a variation that has yet to be followed.
type fork struct {
	node   *record.Node
	before xiangqi.Position
	ply    int
}

// follow adds the line that goes on from a node, and then its variations, the earliest first.
func (s *answerSearch) follow(node *record.Node, position xiangqi.Position, line []xiangqi.Move) {
	var forks []fork
	for {
		next, others := s.choices(node, position)
		if next == nil {
			break
		}
		for _, other := range others {
			forks = append(forks, fork{other, position, len(line)})
		}
		node, position, line = next, after(position, next.Move), append(line, next.Move)
	}
	s.lines = append(s.lines, line)
	for _, f := range forks {
		if len(s.lines) == MaxLines {
			return
		}
		s.follow(f.node, after(f.before, f.node.Move), append(slices.Clone(line[:f.ply]), f.node.Move))
	}
}

// choices returns the move that continues an answer, if any, and those that start other answers.
func (s *answerSearch) choices(node *record.Node, position xiangqi.Position) (next *record.Node, others []*record.Node) {
	isPupils := position.Turn() == s.pupil
	if next = node.Next(); isPupils {
		next = rightMove(node)
	}
	for _, other := range node.Children {
		switch {
		case other == next:
		case isPupils && (isMarkedBad(other) || !s.acceptsUnmarked && !isMarkedGood(other) && !matesAsSoon(position, other, next)):
		case winnerAfter(position, other) != xiangqi.WinFor(s.pupil.Other()):
			others = append(others, other)
		}
	}
	return next, others
}

// rightMove returns the first reply that is not marked as a mistake, or nil.
func rightMove(node *record.Node) *record.Node {
	for _, child := range node.Children {
		if !isMarkedBad(child) {
			return child
		}
	}
	return nil
}

func isMarkedBad(node *record.Node) bool {
	return slices.Contains(node.Glyphs, record.Mistake) || slices.Contains(node.Glyphs, record.Blunder)
}

func isMarkedGood(node *record.Node) bool {
	return slices.Contains(node.Glyphs, record.Good) || slices.Contains(node.Glyphs, record.Brilliant)
}

// matesAsSoon reports whether the lines of two moves both mate, and the other's is no longer.
func matesAsSoon(position xiangqi.Position, other, main *record.Node) bool {
	win := xiangqi.WinFor(position.Turn())
	if winnerAfter(position, other) != win {
		return false
	}
	for mainEnd, otherEnd := main, other; otherEnd != nil; mainEnd, otherEnd = mainEnd.Next(), otherEnd.Next() {
		if mainEnd == nil {
			return false
		}
	}
	return winnerAfter(position, main) == win
}

// winnerAfter plays a move and the line after it, and says who has left the other with no move.
// It looks no further than an item can hold, so a huge tree costs little.
func winnerAfter(position xiangqi.Position, node *record.Node) xiangqi.Result {
	for played := 0; node != nil && played < MaxLead; node, played = node.Next(), played+1 {
		position = after(position, node.Move)
	}
	if len(position.LegalMoves()) > 0 {
		return xiangqi.Ongoing
	}
	return xiangqi.WinFor(position.Turn().Other())
}

func after(position xiangqi.Position, move xiangqi.Move) xiangqi.Position {
	next, _ := position.Play(move) // a record's moves are legal
	return next
}

// commentsOn gathers the comments along an answer, each under the number of its move.
func commentsOn(node *record.Node, line []xiangqi.Move, first xiangqi.Color) string {
	var comments []string
	for i, comment := range remarksOn(node, line) {
		if comment != "" {
			comments = append(comments, MoveNumber(first, i)+" "+comment)
		}
	}
	return paragraphs(comments...)
}

// MoveNumber numbers a move of a line that the given side begins: "1." for Red, and "1…" for Black.
func MoveNumber(first xiangqi.Color, index int) string {
	if first == xiangqi.Black {
		index++
	}
	if index%2 == 1 {
		return fmt.Sprintf("%d…", index/2+1)
	}
	return fmt.Sprintf("%d.", index/2+1)
}
