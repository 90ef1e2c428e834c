// Package ecco classifies openings by the Encyclopedia of Chinese Chess Openings
// (2004), and names them in each language.
//
// A code follows a game's moves and not its positions, so two orders of moves
// share a code only where the catalogue says so.
package ecco

import (
	"maps"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Code is a letter from A to E and two digits, such as "C45". The empty Code
// means that a game has no opening.
type Code string

// Plies is the number of moves after which a game's code no longer changes.
const Plies = 20

var standardStart = xiangqi.Start()

// Classify returns the code of a game, or of a line so far, on whichever wing it
// was played. There is none before the first move, or from any start but the
// standard one. It allocates nothing.
func Classify(start xiangqi.Position, moves []xiangqi.Move) Code {
	if len(moves) == 0 || start.Hash() != standardStart.Hash() {
		return ""
	}
	moves = moves[:min(len(moves), Plies)]
	onLeftWing := moves[0].From.File() < xiangqi.Files/2
	var sides [2][Plies / 2]xiangqi.Move
	for ply, move := range moves {
		if onLeftWing {
			move = Mirrored(move)
		}
		sides[ply%2][ply/2] = move
	}
	return builtIn().root.classify(sides[0][:(len(moves)+1)/2], sides[1][:len(moves)/2])
}

// Mirrored returns the same move on the other wing.
func Mirrored(move xiangqi.Move) xiangqi.Move {
	return xiangqi.Move{From: mirrored(move.From), To: mirrored(move.To)}
}

func mirrored(square xiangqi.Square) xiangqi.Square {
	return xiangqi.NewSquare(xiangqi.Files-1-square.File(), square.Rank())
}

// Codes returns the codes that are assigned to an opening, in order.
func Codes() []Code { return slices.Sorted(maps.Keys(builtIn().names)) }
