package board

// Placements is the number of pairs of a piece and a point that it can reach.
const Placements = 2 * (9 + 5 + 7 + 3*Squares + 55)

// placements is filled at start-up, after the territories.
var placements [Pieces][128]uint16

func numberPlacements() {
	var next uint16
	for piece, territory := range territories {
		for s := range territory.All() {
			placements[piece][s] = next
			next++
		}
	}
}

// Placement numbers a piece on a point of its territory, from 0 to
// Placements-1. Tables indexed by it are half the size of a full one.
func Placement(piece Piece, s Square) int { return int(placements[piece%Pieces][s%128]) }
