package puzzle

import "github.com/chuhe-xiangqi/chuhe/xiangqi"

// values are the customary ones, on the engine's scale.
var values = [...]int{
	xiangqi.Advisor:  150,
	xiangqi.Elephant: 150,
	xiangqi.Horse:    400,
	xiangqi.Chariot:  900,
	xiangqi.Cannon:   400,
	xiangqi.Soldier:  80,
}

// minorPiece is the value of a horse or a cannon.
const minorPiece = 400

func valueAt(position xiangqi.Position, square xiangqi.Square) int {
	piece := position.At(square)
	if piece == xiangqi.NoPiece {
		return 0
	}
	return values[piece.Kind()]
}

// balance returns by how much material a side is ahead.
func balance(position xiangqi.Position, side xiangqi.Color) (lead int) {
	for _, piece := range position.Setup().Board {
		if piece == xiangqi.NoPiece {
			continue
		}
		if piece.Color() == side {
			lead += values[piece.Kind()]
		} else {
			lead -= values[piece.Kind()]
		}
	}
	return lead
}

func captures(position xiangqi.Position, move xiangqi.Move) bool {
	return position.At(move.To) != xiangqi.NoPiece
}

// majorPieces counts both sides' chariots, horses and cannons.
func majorPieces(position xiangqi.Position) (count int) {
	for square := range xiangqi.Square(xiangqi.Squares) {
		if valueAt(position, square) >= minorPiece {
			count++
		}
	}
	return count
}

// pieces counts all that are on the board.
func pieces(position xiangqi.Position) int {
	return len(pointsOf(position, xiangqi.Red)) + len(pointsOf(position, xiangqi.Black))
}

// gainOf returns what a capture wins if it is answered by taking back.
func gainOf(position xiangqi.Position, threat xiangqi.Threat) int {
	if threat.Protected {
		return valueAt(position, threat.Victim) - valueAt(position, threat.Attacker)
	}
	return valueAt(position, threat.Victim)
}
