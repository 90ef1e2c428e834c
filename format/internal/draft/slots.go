package draft

import (
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Slots holds the points of the 32 pieces in the order of XQF and DhtmlXQ.
// An absent piece is OffBoard.
type Slots [32]xiangqi.Square

var slotKinds = [16]xiangqi.Kind{
	xiangqi.Chariot, xiangqi.Horse, xiangqi.Elephant, xiangqi.Advisor, xiangqi.General,
	xiangqi.Advisor, xiangqi.Elephant, xiangqi.Horse, xiangqi.Chariot, xiangqi.Cannon, xiangqi.Cannon,
	xiangqi.Soldier, xiangqi.Soldier, xiangqi.Soldier, xiangqi.Soldier, xiangqi.Soldier,
}

func slotPiece(slot int) xiangqi.Piece {
	return xiangqi.NewPiece(xiangqi.Color(slot/len(slotKinds)), slotKinds[slot%len(slotKinds)])
}

// Place sets the starting placement.
func (d *Draft) Place(slots Slots) {
	board := &d.Game.Start.Board
	clear(board[:])
	for slot, square := range slots {
		if square == OffBoard {
			continue
		}
		if board[square] != xiangqi.NoPiece {
			d.Refuse(0, fault.BadStart.Errorf("starting position: two pieces stand on %v", square))
		}
		board[square] = slotPiece(slot)
	}
}

// SlotsOf deals the pieces of a placement into slots, each side from its own right.
func SlotsOf(setup xiangqi.Setup) (Slots, error) {
	var slots Slots
	for slot := range slots {
		slots[slot] = OffBoard
		piece := slotPiece(slot)
		for i := range xiangqi.Squares {
			file := i / xiangqi.Ranks
			if piece.Color() == xiangqi.Red {
				file = xiangqi.Files - 1 - file
			}
			if square := xiangqi.NewSquare(file, i%xiangqi.Ranks); setup.Board[square] == piece {
				slots[slot], setup.Board[square] = square, xiangqi.NoPiece
				break
			}
		}
	}
	if setup.Board != [xiangqi.Squares]xiangqi.Piece{} {
		return slots, fault.TooManyPieces.Errorf("the format cannot hold more pieces than a set has")
	}
	return slots, nil
}
