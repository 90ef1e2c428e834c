// Package sample is the format of the engine's training data: a file is a
// plain run of 32-byte samples.
package sample

import (
	"encoding/binary"
	"iter"
	"math/bits"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// Size is the length of a sample in bytes.
const Size = 32

// Sample is a labelled position: a bit for each taken point, four bits for
// each piece in the order of the points, a little-endian score, the game's
// outcome and the side to move.
type Sample [Size]byte

const (
	piecesAt  = 12
	scoreAt   = 28
	outcomeAt = 30
	turnAt    = 31
)

// Outcome is the result of the game for the side to move, in half points.
type Outcome uint8

// The outcomes.
const (
	Loss Outcome = iota
	Draw
	Win
)

// New returns a sample with a score for the side to move.
func New(p *board.Position, score int) (s Sample) {
	count := 0
	for square := range p.Occupied().All() {
		s[square/8] |= 1 << (square % 8)
		s[piecesAt+count/2] |= byte(p.At(square)) << (4 * (count % 2))
		count++
	}
	binary.LittleEndian.PutUint16(s[scoreAt:], uint16(score))
	s[outcomeAt], s[turnAt] = byte(Draw), byte(p.Turn())
	return s
}

// SetWinner records that the game was decided.
func (s *Sample) SetWinner(winner board.Color) {
	s[outcomeAt] = byte(Loss)
	if s.Turn() == winner {
		s[outcomeAt] = byte(Win)
	}
}

// Score returns the position's value for the side to move, in centipawns.
func (s *Sample) Score() int { return int(int16(binary.LittleEndian.Uint16(s[scoreAt:]))) }

// Outcome returns how the game ended for the side to move.
func (s *Sample) Outcome() Outcome { return Outcome(s[outcomeAt]) }

// Turn returns the side to move.
func (s *Sample) Turn() board.Color { return board.Color(s[turnAt]) }

// Valid reports whether the bytes can be a sample at all.
func (s *Sample) Valid() bool {
	pieces := bits.OnesCount64(binary.LittleEndian.Uint64(s[:])) + bits.OnesCount32(binary.LittleEndian.Uint32(s[8:]))
	beyondBoard := s[piecesAt-1] >> (board.Squares % 8)
	if pieces > 32 || beyondBoard != 0 || s.Outcome() > Win || s.Turn() > board.Black {
		return false
	}
	var generals [2]int
	for square, piece := range s.Pieces() {
		if !board.Territory(piece).Has(square) {
			return false
		}
		if piece.Kind() == board.General {
			generals[piece.Color()]++
		}
	}
	return generals == [2]int{1, 1}
}

// Position returns the position that was labelled.
func (s *Sample) Position() (p board.Position) {
	for square, piece := range s.Pieces() {
		p.Put(piece, square)
	}
	if s.Turn() == board.Black {
		p.Pass()
	}
	return p
}

// Pieces yields each piece with its point.
func (s *Sample) Pieces() iter.Seq2[board.Square, board.Piece] {
	return func(yield func(board.Square, board.Piece) bool) {
		count := 0
		words := [2]uint64{binary.LittleEndian.Uint64(s[:]), uint64(binary.LittleEndian.Uint32(s[8:]))}
		for i, taken := range words {
			for ; taken != 0; taken &= taken - 1 {
				piece := board.Piece(s[piecesAt+count/2] >> (4 * (count % 2)) & 15)
				if !yield(board.Square(64*i+bits.TrailingZeros64(taken)), piece) {
					return
				}
				count++
			}
		}
	}
}
