package learn

import (
	"errors"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Sight is what one piece can do, and what stops it from doing more.
type Sight struct {
	Destinations []xiangqi.Square
	// Refusals are moves that a newcomer might expect of the piece.
	Refusals []*xiangqi.MoveError
}

// Look returns the sight of the piece on from, as if it were its side's turn.
// A side that is giving check has no moves until the check is answered.
func Look(position xiangqi.Position, from xiangqi.Square) Sight {
	if turned, ok := withTurn(position, position.At(from).Color()); ok {
		position = turned
	}
	var sight Sight
	for to := range xiangqi.Square(xiangqi.Squares) {
		var refusal *xiangqi.MoveError
		if _, err := position.Play(xiangqi.Move{From: from, To: to}); err == nil {
			sight.Destinations = append(sight.Destinations, to)
		} else if errors.As(err, &refusal) && instructive(position, refusal) {
			sight.Refusals = append(sight.Refusals, refusal)
		}
	}
	return sight
}

func instructive(position xiangqi.Position, refusal *xiangqi.MoveError) bool {
	switch refusal.Cause {
	case xiangqi.RefusedWrongShape, xiangqi.RefusedOwnPiece, xiangqi.RefusedWrongTurn, xiangqi.RefusedOffBoard:
		return false
	case xiangqi.RefusedBlocked, xiangqi.RefusedCannonJump:
		// Crossing out every empty point behind an obstacle would only be clutter.
		return position.At(refusal.Move.To) != xiangqi.NoPiece
	default:
		return true
	}
}

// Reach returns every point on which the piece on from could come to stand, if
// nothing else moved.
func Reach(position xiangqi.Position, from xiangqi.Square) []xiangqi.Square {
	side := position.At(from).Color()
	reached := []xiangqi.Square{from}
	positions := []xiangqi.Position{position}
	for i := 0; i < len(reached); i++ {
		current, ok := withTurn(positions[i], side)
		if !ok {
			continue
		}
		for _, move := range current.LegalMoves() {
			if move.From == reached[i] && !slices.Contains(reached, move.To) {
				reached = append(reached, move.To)
				positions = append(positions, must(current.Play(move)))
			}
		}
	}
	slices.Sort(reached)
	return reached
}
