package xiangqi

import (
	"fmt"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// Move takes a piece from one point to another.
type Move struct {
	From, To Square
}

// ParseMove reads a move in ICCS: "h2e2" or "H2-E2". It does not ask whether the
// move is legal.
func ParseMove(text string) (Move, error) {
	if len(text) == 4 || len(text) == 5 && text[2] == '-' {
		m := Move{From: squareAt(text), To: squareAt(text[len(text)-2:])}
		if m.onBoard() {
			return m, nil
		}
	}
	return Move{}, fmt.Errorf("%s is not a move: write two points with files a-i and ranks 0-9, as in h2e2", quote(text))
}

// String returns the move in ICCS, such as "h2e2".
func (m Move) String() string { return m.From.String() + m.To.String() }

// MarshalText writes the move in ICCS.
func (m Move) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads what [ParseMove] reads.
func (m *Move) UnmarshalText(text []byte) (err error) {
	*m, err = ParseMove(string(text))
	return err
}

func (m Move) onBoard() bool { return m.From < Squares && m.To < Squares }

func (m Move) packed() board.Move { return board.NewMove(board.Square(m.From), board.Square(m.To)) }

func unpack(m board.Move) Move { return Move{From: Square(m.From()), To: Square(m.To())} }
