package cxa

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// longestLine holds a whole fight and most swaps after it. A longer line loses its end.
const longestLine = 16

// line is how a swap or a won fight goes against the best defence.
type line struct {
	moves  [longestLine]board.Move
	length int
	net    int
	// prize is the origin of the most valuable piece that scored.
	prize      board.Square
	prizeValue int
}

func (l line) list() []board.Move { return slices.Clone(l.moves[:l.length]) }

// after puts a move in front of the line.
func (l line) after(m board.Move) line {
	copy(l.moves[1:], l.moves[:])
	l.moves[0] = m
	l.length = min(l.length+1, longestLine)
	return l
}

func (l line) withPrize(origin board.Square, value int) line {
	if value > 0 && value >= l.prizeValue {
		l.prize, l.prizeValue = origin, value
	}
	return l
}

// withoutAside drops a last reply that is no recapture, since it changes
// nothing and would only distract a reader.
func (l line) withoutAside() line {
	if last := l.length - 1; last%2 == 1 && l.moves[last].To() != l.moves[last-1].To() {
		l.length--
	}
	return l
}
