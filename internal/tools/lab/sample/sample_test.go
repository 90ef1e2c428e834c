package sample

import (
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

func TestOnlyPossibleBoardsAreValid(t *testing.T) {
	var p board.Position
	put := func(color board.Color, kind board.Kind, file, rank int, want bool) {
		t.Helper()
		p.Put(board.NewPiece(color, kind), board.NewSquare(file, rank))
		if s := New(&p, 0); s.Valid() != want {
			t.Errorf("with %d pieces, valid is %v", p.Occupied().Count(), !want)
		}
	}
	put(board.Red, board.General, 3, 0, false)
	put(board.Red, board.Chariot, 0, 0, false)
	put(board.Black, board.General, 4, 9, true)
	put(board.Black, board.Advisor, 0, 5, false)
}
