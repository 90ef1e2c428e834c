package material

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

const (
	// MaxGroups is the most groups that a layout has.
	MaxGroups = 2 + MaxAttackers - 1
	maxPieces = 2*maxGroupSize + MaxAttackers
)

// Points holds where each of a layout's pieces stands.
type Points [maxPieces]board.Square

// Layout numbers the positions of a class. Red's strongest attacker is the
// runner. A frame is a way for all the other pieces to stand, and has one
// entry for each point of the runner. The positions of a frame thus make one
// bitboard, and can be solved together.
//
// The frame's number has a digit for each group. The first group is kept in
// only one of its two mirror images, which nearly halves a table.
type Layout struct {
	Class Class
	// Pieces has the runner first, and then each group's pieces.
	Pieces []board.Piece
	Digits []Digit
	Frames int
	// Lanes lists the runner's points, in the order of a frame's entries.
	Lanes  []board.Square
	laneOf [board.Squares]uint8
}

// Digit is a group's part in the number of a frame.
type Digit struct {
	*Group
	// First is where the group starts in Pieces.
	First int
	// Stride is what one more adds to the frame's number.
	Stride int
}

// NewLayout returns the layout of a class that is neither dead nor too large.
func NewLayout(class Class) *Layout {
	formations, attackers := class.pieces()
	l := &Layout{Class: class, Pieces: []board.Piece{attackers[0][0]}, Frames: 1}
	attackers[0] = attackers[0][1:]
	// The larger formation has fewer symmetrical placements, so it saves the most.
	if len(formations[board.Black]) >= len(formations[board.Red]) {
		slices.Reverse(formations)
	}
	for _, pieces := range append(formations, attackers...) {
		if len(pieces) > 0 {
			l.Digits = append(l.Digits, Digit{Group: groupOf(pieces), First: len(l.Pieces)})
			l.Pieces = append(l.Pieces, pieces...)
		}
	}
	for i := len(l.Digits) - 1; i > 0; i-- {
		l.Digits[i].Stride = l.Frames
		l.Frames *= len(l.Digits[i].Placements)
	}
	l.Digits[0].Stride = l.Frames
	l.Frames *= l.Digits[0].Distinct

	l.Lanes = slices.Collect(board.Territory(l.Runner()).All())
	for lane, point := range l.Lanes {
		l.laneOf[point] = uint8(lane)
	}
	return l
}

// pieces lists each side's general with its guards, and the attackers kind by kind.
func (c Class) pieces() (formations, attackers [][]board.Piece) {
	formations = make([][]board.Piece, len(board.Colors))
	for _, side := range board.Colors {
		for _, k := range kinds {
			twins := slices.Repeat([]board.Piece{board.NewPiece(side, k.kind)}, c.count(side, k.kind))
			if k.worth == 0 {
				formations[side] = append(formations[side], twins...)
			} else if len(twins) > 0 {
				attackers = append(attackers, twins)
			}
		}
	}
	return formations, attackers
}

// Runner returns the piece whose point is not part of a frame.
func (l *Layout) Runner() board.Piece { return l.Pieces[0] }

// Entries returns the number of entries for each side to move.
func (l *Layout) Entries() int { return l.Frames * len(l.Lanes) }

// Entry returns the number of a frame's position with the runner on a point.
func (l *Layout) Entry(frame int, runner board.Square) int {
	return frame*len(l.Lanes) + int(l.laneOf[runner])
}

// Locate returns the entry of the position, or of its mirror image, with the pieces on some points.
func (l *Layout) Locate(points *Points) int {
	first := &l.Digits[0]
	mirrored := first.Number(points[first.First:]) >= first.Distinct
	frame, runner := 0, points[0]
	for i := range l.Digits {
		digit := &l.Digits[i]
		number := digit.Number(points[digit.First:])
		if mirrored {
			number = digit.Placements[number].Mirror
		}
		frame += number * digit.Stride
	}
	if mirrored {
		runner = runner.Mirror()
	}
	return l.Entry(frame, runner)
}

// PointsIn finds the pieces in a position of the layout's class.
func (l *Layout) PointsIn(p *board.Position, swapped bool) (points Points) {
	var found board.Bitboard
	for i, piece := range l.Pieces {
		if swapped {
			piece = piece.Other()
		}
		points[i] = p.Pieces(piece.Color(), piece.Kind()).Without(found).First()
		found = found.Or(board.Bit(points[i]))
		if swapped {
			points[i] = points[i].Relative(board.Black)
		}
	}
	return points
}

// Frame is a frame's number, taken apart.
type Frame struct {
	Number int
	// Placements has the number of each group's placement.
	Placements [MaxGroups]int
	// Taken holds the points of all pieces but the runner.
	Taken board.Bitboard
}

// Frame takes a frame's number apart.
func (l *Layout) Frame(number int) Frame {
	f := Frame{Number: number}
	for i := range l.Digits {
		digit := &l.Digits[i]
		f.Placements[i], number = number/digit.Stride, number%digit.Stride
		f.Taken = f.Taken.Or(digit.Placements[f.Placements[i]].Taken)
	}
	return f
}

// Collides reports whether two of a frame's pieces share a point.
func (l *Layout) Collides(f *Frame) bool { return f.Taken.Count() < len(l.Pieces)-1 }

// PointsOf returns where a frame's pieces stand. The runner's point is left to the caller.
func (l *Layout) PointsOf(f *Frame) (points Points) {
	for i := range l.Digits {
		digit := &l.Digits[i]
		copy(points[digit.First:], digit.Placements[f.Placements[i]].Points[:len(digit.Pieces)])
	}
	return points
}
