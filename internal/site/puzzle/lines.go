package puzzle

import (
	"cmp"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// nowhere is no point of the board.
const nowhere = xiangqi.Square(xiangqi.Squares)

// pointsOf returns the points of a side's pieces.
func pointsOf(position xiangqi.Position, side xiangqi.Color) (points []xiangqi.Square) {
	for point := range xiangqi.Square(xiangqi.Squares) {
		if piece := position.At(point); piece != xiangqi.NoPiece && piece.Color() == side {
			points = append(points, point)
		}
	}
	return points
}

// generalOf returns the point of the general of the side to move.
func generalOf(position xiangqi.Position) xiangqi.Square {
	board := position.Setup().Board
	return xiangqi.Square(slices.Index(board[:], xiangqi.NewPiece(position.Turn(), xiangqi.General)))
}

// piecesTowards returns the pieces on the file or rank that leads from one point
// through another to the edge, the nearest first.
func piecesTowards(position xiangqi.Position, from, through xiangqi.Square) (found []xiangqi.Square) {
	across, along := cmp.Compare(through.File(), from.File()), cmp.Compare(through.Rank(), from.Rank())
	if (across == 0) == (along == 0) {
		return nil
	}
	file, rank := from.File()+across, from.Rank()+along
	for ; file >= 0 && file < xiangqi.Files && rank >= 0 && rank < xiangqi.Ranks; file, rank = file+across, rank+along {
		if point := xiangqi.NewSquare(file, rank); position.At(point) != xiangqi.NoPiece {
			found = append(found, point)
		}
	}
	return found
}

// lineOfFire looks from a chariot, a cannon or a general through a point. It
// returns the piece that would be attacked if any one of the shield left the line.
// Without such a piece, it returns nowhere.
func lineOfFire(position xiangqi.Position, attacker, through xiangqi.Square) (shield []xiangqi.Square, behind xiangqi.Square) {
	var depth int
	switch position.At(attacker).Kind() {
	case xiangqi.Chariot, xiangqi.General:
		depth = 1
	case xiangqi.Cannon:
		depth = 2
	}
	line := piecesTowards(position, attacker, through)
	if depth == 0 || len(line) <= depth {
		return nil, nowhere
	}
	return line[:depth], line[depth]
}
