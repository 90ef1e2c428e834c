// Package board holds the position and the one legal move generator that the
// rules library, perft and the engine share. It trusts its callers: package
// xiangqi checks input before it gets here. Nothing in it allocates.
package board

// Color is a side.
type Color uint8

// The two sides.
const (
	Red Color = iota
	Black
)

// Colors lists both sides.
var Colors = [...]Color{Red, Black}

// Other returns the opposing side.
func (c Color) Other() Color { return c ^ 1 }

// Kind is a type of piece.
type Kind uint8

// The kinds of piece. Kinds is the length of an array indexed by them.
const (
	General Kind = iota + 1
	Advisor
	Elephant
	Horse
	Chariot
	Cannon
	Soldier
	Kinds
)

// Piece is a kind in the low three bits and a colour above them.
type Piece uint8

const (
	// NoPiece marks an empty point.
	NoPiece Piece = 0
	// Pieces is the length of an array indexed by Piece.
	Pieces = 16

	colorShift = 3
	kindMask   = 7
)

// NewPiece returns the piece of a colour and kind.
func NewPiece(c Color, k Kind) Piece {
	return Piece(c&1)<<colorShift | Piece(k&kindMask)
}

// Color returns the side that owns p.
func (p Piece) Color() Color { return Color(p>>colorShift) & 1 }

// Other returns the same kind of piece in the other colour.
func (p Piece) Other() Piece { return p ^ 1<<colorShift }

// Kind returns the type of p, or zero for NoPiece.
func (p Piece) Kind() Kind { return Kind(p & kindMask) }
