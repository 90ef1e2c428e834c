package gamefile

import (
	"encoding/binary"
	"iter"
	"math/bits"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// Packed is a position in 28 bytes: a bit for each taken point, a bit for the
// side to move, and four bits for each piece in the order of the points.
type Packed [28]byte

const (
	piecesAt = 12
	// turnBit lies in the byte before the pieces, above the last point.
	turnBit = 7
)

// Pack returns the short form of a position of at most 32 pieces.
func Pack(p *board.Position) (packed Packed) {
	count := 0
	for square := range p.Occupied().All() {
		packed[square/8] |= 1 << (square % 8)
		packed[piecesAt+count/2] |= byte(p.At(square)) << (4 * (count % 2))
		count++
	}
	packed[piecesAt-1] |= byte(p.Turn()) << turnBit
	return packed
}

// Unpack returns the position that was packed.
func (packed *Packed) Unpack() (p board.Position) {
	for square, piece := range packed.pieces() {
		p.Put(piece, square)
	}
	if packed[piecesAt-1]>>turnBit != 0 {
		p.Pass()
	}
	return p
}

func (packed *Packed) takenPoints() [2]uint64 {
	const beyondFirstWord = 1<<(board.Squares-64) - 1
	return [2]uint64{binary.LittleEndian.Uint64(packed[:]), binary.LittleEndian.Uint64(packed[8:]) & beyondFirstWord}
}

func (packed *Packed) pieces() iter.Seq2[board.Square, board.Piece] {
	return func(yield func(board.Square, board.Piece) bool) {
		count := 0
		for i, taken := range packed.takenPoints() {
			for ; taken != 0; taken &= taken - 1 {
				piece := board.Piece(packed[piecesAt+count/2] >> (4 * (count % 2)) & 15)
				if !yield(board.Square(64*i+bits.TrailingZeros64(taken)), piece) {
					return
				}
				count++
			}
		}
	}
}

// isSound reports whether each side has its general, and no piece that a game
// could not have given it.
func (packed *Packed) isSound() bool {
	taken := packed.takenPoints()
	if bits.OnesCount64(taken[0])+bits.OnesCount64(taken[1]) > 2*len(packed[piecesAt:]) {
		return false
	}
	most := [board.Kinds]int{board.General: 1, board.Advisor: 2, board.Elephant: 2, board.Horse: 2, board.Chariot: 2, board.Cannon: 2, board.Soldier: 5}
	var counts [2][board.Kinds]int
	for square, piece := range packed.pieces() {
		count := &counts[piece.Color()][piece.Kind()]
		if *count++; *count > most[piece.Kind()] || !board.Territory(piece).Has(square) {
			return false
		}
	}
	return counts[board.Red][board.General] == 1 && counts[board.Black][board.General] == 1
}
