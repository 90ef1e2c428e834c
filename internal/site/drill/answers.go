package drill

import (
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// isTooSlow reports whether the move limit may come before a mate of known distance.
func isTooSlow(answer endgame.Answer) bool {
	return answer.HasDistance() && answer.Caveat == endgame.MoveLimit
}

// find returns the table's entry for a legal move.
func find(moves []tablebase.Move, wanted xiangqi.Move) tablebase.Move {
	for _, move := range moves {
		if move.Move == wanted {
			return move
		}
	}
	return tablebase.Move{Move: wanted}
}

// countSaving counts the moves that do not lose. They come first in the table's list.
func countSaving(moves []tablebase.Move) (saving int) {
	for _, move := range moves {
		if move.Result != endgame.Loss {
			saving++
		}
	}
	return saving
}

// visits counts how often each position has stood on the board, by its hash.
func visits(game *xiangqi.Game) map[uint64]int {
	seen := map[uint64]int{game.Position().Hash(): 1}
	for past := game.Clone(); past.Undo(); {
		seen[past.Position().Hash()]++
	}
	return seen
}

// after returns the game with one more move, which is known to be legal.
func after(game *xiangqi.Game, move xiangqi.Move) *xiangqi.Game {
	next := game.Clone()
	_ = next.Replay(move)
	return next
}
