package xiangqi

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/arbiter"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// Position is a possible placement of the pieces, the side to move and the
// move counters. It is an immutable value, safe to copy and share. It has no
// history, so it knows nothing of repetition: see [Game].
//
// The zero value is an empty board with no legal move.
type Position struct {
	board      board.Position
	quietPlies int
	moveNumber int
}

var startPosition = func() Position {
	setup, _ := ParseSetup(StartFEN)
	position, _ := setup.Position()
	return position
}()

// Start returns the standard starting position.
func Start() Position { return startPosition }

// At returns the piece on a point, or NoPiece.
func (p Position) At(s Square) Piece {
	if s >= Squares {
		return NoPiece
	}
	return Piece(p.board.At(board.Square(s)))
}

// Turn returns the side to move.
func (p Position) Turn() Color { return Color(p.board.Turn()) }

// MoveNumber returns the number of the move, which grows after Black's.
func (p Position) MoveNumber() int { return p.moveNumber }

// Hash returns a 64-bit key of the board and the side to move. It is the same
// in every version of this package, so it can be stored.
func (p Position) Hash() uint64 { return p.board.Hash() }

// Setup returns the position in a form that can be edited.
func (p Position) Setup() Setup {
	setup := Setup{Turn: p.Turn(), QuietPlies: p.quietPlies, MoveNumber: p.moveNumber}
	for s := range setup.Board {
		setup.Board[s] = Piece(p.board.At(board.Square(s)))
	}
	return setup
}

// FEN writes the position in the form of [StartFEN].
func (p Position) FEN() string { return p.Setup().FEN() }

// String returns the FEN.
func (p Position) String() string { return p.FEN() }

// MarshalText writes the FEN.
func (p Position) MarshalText() ([]byte, error) { return []byte(p.FEN()), nil }

// UnmarshalText reads what [ParseFEN] reads.
func (p *Position) UnmarshalText(text []byte) (err error) {
	*p, err = ParseFEN(string(text))
	return err
}

// InCheck reports whether the side to move is in check.
func (p Position) InCheck() bool { return p.board.InCheck() }

// Checkers returns the points of the pieces that check the side to move.
func (p Position) Checkers() []Square { return squaresOf(p.board.Checkers(p.board.Turn())) }

// LegalMoves returns the legal moves, in no promised order.
func (p Position) LegalMoves() []Move { return p.AppendLegalMoves(nil) }

// AppendLegalMoves adds the legal moves to a list. It allocates nothing if the
// list has room; 128 is always enough.
func (p Position) AppendLegalMoves(moves []Move) []Move {
	var sets board.MoveSets
	p.board.Generate(&sets)
	moves = slices.Grow(moves, sets.Count())
	for i := range sets.Len() {
		from, targets := sets.Piece(i)
		for to := range targets.All() {
			moves = append(moves, Move{From: Square(from), To: Square(to)})
		}
	}
	return moves
}

// IsLegal reports whether m is one of the legal moves.
func (p Position) IsLegal(m Move) bool { return m.onBoard() && p.board.IsLegal(m.packed()) }

// Play returns the position after m. If m is illegal it returns p unchanged
// and a [*MoveError].
func (p Position) Play(m Move) (Position, error) {
	if !m.onBoard() || !p.board.IsLegal(m.packed()) {
		return p, p.refusal(m)
	}
	if p.Turn() == Black {
		p.moveNumber++
	}
	p.quietPlies++
	if p.board.Make(m.packed()) != board.NoPiece {
		p.quietPlies = 0
	}
	return p, nil
}

// Perft counts the legal move sequences of a depth, ignoring repetition.
func (p Position) Perft(depth int) uint64 { return p.board.Perft(depth) }

// Threat is a capture that a side could legally make.
type Threat struct {
	Attacker, Victim Square
	// Protected reports whether the attacker could legally be taken in return.
	Protected bool
}

// Threats returns every legal capture that a side would have if it were to
// move. A check is not one: see [Position.Checkers].
func (p Position) Threats(by Color) []Threat {
	if by > Black {
		return nil
	}
	attacker := board.Color(by)
	victims := p.board.Side(attacker.Other()).Without(p.board.Pieces(attacker.Other(), board.General))
	var sets board.MoveSets
	p.board.GenerateTo(&sets, attacker, victims)
	var threats []Threat
	for _, capture := range sets.Append(nil) {
		threats = append(threats, Threat{
			Attacker:  Square(capture.From()),
			Victim:    Square(capture.To()),
			Protected: arbiter.Protected(&p.board, capture),
		})
	}
	return threats
}
