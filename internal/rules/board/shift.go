package board

const (
	// firstFile has a bit in each rank of a half, so multiplying by it repeats a rank.
	firstFile    = 0x1008040201
	lastFile     = firstFile << (Files - 1)
	lastRankBits = halfSquares - Files
)

// Up moves every point one rank towards Black. Points that leave the board are lost.
func (b Bitboard) Up() Bitboard {
	return Bitboard{b.low << Files & halfMask, (b.high<<Files | b.low>>lastRankBits) & halfMask}
}

// Down moves every point one rank towards Red.
func (b Bitboard) Down() Bitboard {
	return Bitboard{b.low>>Files | b.high&rankMask<<lastRankBits, b.high >> Files}
}

// Left moves every point one file towards file a.
func (b Bitboard) Left() Bitboard {
	return Bitboard{b.low &^ firstFile >> 1, b.high &^ firstFile >> 1}
}

// Right moves every point one file towards file i.
func (b Bitboard) Right() Bitboard {
	return Bitboard{b.low &^ lastFile << 1, b.high &^ lastFile << 1}
}

// Mirror swaps left and right.
func (b Bitboard) Mirror() Bitboard { return Bitboard{mirrorHalf(b.low), mirrorHalf(b.high)} }

// mirrorHalf swaps the wings, then the pairs in each wing, then the points in each pair.
func mirrorHalf(half uint64) uint64 {
	const (
		centre  = 0b0000_1_0000 * firstFile
		wing    = 0b0000_0_1111 * firstFile
		pairs   = 0b0011_0_0011 * firstFile
		singles = 0b0101_0_0101 * firstFile
	)
	sides := half&wing<<5 | half>>5&wing
	sides = sides&pairs<<2 | sides>>2&pairs
	sides = sides&singles<<1 | sides>>1&singles
	return sides | half&centre
}
