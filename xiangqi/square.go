package xiangqi

import (
	"fmt"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// The size of the board.
const (
	Files   = 9
	Ranks   = 10
	Squares = Files * Ranks
)

// Square is a point of the board: rank*9 + file, from a0 (0) to i9 (89).
// Greater values are off the board.
type Square uint8

// NewSquare returns the point on a file (0 to 8) and a rank (0 to 9). Other
// coordinates give a value that is off the board.
func NewSquare(file, rank int) Square {
	if file < 0 || file >= Files || rank < 0 || rank >= Ranks {
		return Squares
	}
	return Square(board.NewSquare(file, rank))
}

// ParseSquare reads a point such as "h2" or "H2".
func ParseSquare(text string) (Square, error) {
	if len(text) == 2 {
		if s := squareAt(text); s < Squares {
			return s, nil
		}
	}
	return 0, fmt.Errorf("%s is not a point: write a file a-i and a rank 0-9, as in h2", quote(text))
}

// squareAt reads the first two bytes of text.
func squareAt(text string) Square {
	const lowerCase = 'a' - 'A'
	return NewSquare(int(text[0]|lowerCase)-'a', int(text[1])-'0')
}

// File returns 0 for file a, on Red's left, to 8 for file i.
func (s Square) File() int { return board.Square(s).File() }

// Rank returns 0 for Red's back rank to 9 for Black's.
func (s Square) Rank() int { return board.Square(s).Rank() }

// String returns the point in ICCS, such as "h2", or "??" if it is off the board.
func (s Square) String() string {
	if s >= Squares {
		return "??"
	}
	return string([]byte{byte('a' + s.File()), byte('0' + s.Rank())})
}

// MarshalText writes the point in ICCS.
func (s Square) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what [ParseSquare] reads.
func (s *Square) UnmarshalText(text []byte) (err error) {
	*s, err = ParseSquare(string(text))
	return err
}

func squaresOf(set board.Bitboard) (squares []Square) {
	for s := range set.All() {
		squares = append(squares, Square(s))
	}
	return squares
}
