package review

import "github.com/chuhe-xiangqi/chuhe/xiangqi"

// Phase is a part of a game.
type Phase string

// The phases.
const (
	Opening    Phase = "opening"
	Middlegame Phase = "middlegame"
	Endgame    Phase = "endgame"
)

// Phases lists the phases in the order of a game.
func Phases() []Phase { return []Phase{Opening, Middlegame, Endgame} }

// OpeningMoves is how many moves by each side the opening lasts.
const OpeningMoves = 12

// endgameForce is half of what force counts at the start.
const endgameForce = 8

// phaseOf returns the phase of the move that is played in a position, so many plies after the start.
func phaseOf(start, position xiangqi.Position, ply int) Phase {
	switch {
	case force(position) <= endgameForce:
		return Endgame
	case ply < 2*OpeningMoves && isUndeveloped(start):
		return Opening
	default:
		return Middlegame
	}
}

// force counts both sides' horses, cannons and chariots, and each chariot twice.
func force(position xiangqi.Position) (total int) {
	for _, piece := range position.Setup().Board {
		switch piece.Kind() {
		case xiangqi.Chariot:
			total += 2
		case xiangqi.Horse, xiangqi.Cannon:
			total++
		}
	}
	return total
}

// isUndeveloped is true of the standard start, and of a handicap that takes pieces from it.
func isUndeveloped(position xiangqi.Position) bool {
	standard := xiangqi.Start().Setup().Board
	for square, piece := range position.Setup().Board {
		if piece != xiangqi.NoPiece && piece != standard[square] {
			return false
		}
	}
	return true
}
