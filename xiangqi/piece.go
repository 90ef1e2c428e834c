package xiangqi

import (
	"fmt"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// Color is a side.
type Color uint8

// The two sides. Red moves first.
const (
	Red Color = iota
	Black
)

// Other returns the opposing side.
func (c Color) Other() Color { return c ^ 1 }

// String returns "red" or "black".
func (c Color) String() string {
	if c == Red {
		return "red"
	}
	return "black"
}

// title returns the side's name as it is written in a sentence.
func (c Color) title() string {
	if c == Red {
		return "Red"
	}
	return "Black"
}

// MarshalText writes "red" or "black".
func (c Color) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads "red" or "black".
func (c *Color) UnmarshalText(text []byte) error {
	switch string(text) {
	case "red":
		*c = Red
	case "black":
		*c = Black
	default:
		return fmt.Errorf("%s is not a side: use red or black", quote(string(text)))
	}
	return nil
}

// Kind is a type of piece.
type Kind uint8

// The seven kinds of piece.
const (
	General Kind = iota + 1
	Advisor
	Elephant
	Horse
	Chariot
	Cannon
	Soldier
)

var kindNames = [...]string{"none", "general", "advisor", "elephant", "horse", "chariot", "cannon", "soldier"}

// String returns the English name, such as "horse".
func (k Kind) String() string {
	if k > Soldier {
		return kindNames[0]
	}
	return kindNames[k]
}

// Piece is a kind of piece of one colour.
type Piece uint8

// NoPiece marks an empty point.
const NoPiece Piece = 0

// NewPiece returns the piece of a colour and kind, or NoPiece for an unknown kind.
func NewPiece(c Color, k Kind) Piece {
	if k < General || k > Soldier {
		return NoPiece
	}
	return Piece(board.NewPiece(board.Color(c), board.Kind(k)))
}

// Color returns the side that owns p. It means nothing for NoPiece.
func (p Piece) Color() Color { return Color(board.Piece(p).Color()) }

// Kind returns the type of p, or zero for NoPiece.
func (p Piece) Kind() Kind { return Kind(board.Piece(p).Kind()) }

// pieceLetters is indexed by Piece.
const pieceLetters = ".KABNRCP.kabnrcp"

// Letter returns the piece's letter in FEN, or '.' for NoPiece. Red's are
// K, A, B, N, R, C and P, in the order of the kinds, and Black's are lower case.
func (p Piece) Letter() byte { return pieceLetters[p%board.Pieces] }

// String returns the English name, such as "red horse".
func (p Piece) String() string {
	if p == NoPiece {
		return "no piece"
	}
	return p.Color().String() + " " + p.Kind().String()
}

// MarshalText writes what [Piece.Letter] returns.
func (p Piece) MarshalText() ([]byte, error) { return []byte{p.Letter()}, nil }

// UnmarshalText reads a letter that [ParseSetup] accepts, or "." for NoPiece.
func (p *Piece) UnmarshalText(text []byte) error {
	if len(text) == 1 {
		if piece := pieceOfLetter(rune(text[0])); piece != NoPiece || text[0] == '.' {
			*p = piece
			return nil
		}
	}
	return fmt.Errorf("%s is not a piece: use a letter of FEN, such as R or n", quote(string(text)))
}

// Placed is a piece together with its point.
type Placed struct {
	Piece  Piece
	Square Square
}

// String returns a phrase such as "red horse on g2".
func (p Placed) String() string { return fmt.Sprintf("%v on %v", p.Piece, p.Square) }
