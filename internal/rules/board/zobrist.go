package board

// Hashes are stored in databases, so the keys must never change.
var keys, blackKey = func() (table [Pieces][128]uint64, black uint64) {
	var state uint64
	next := func() uint64 { // SplitMix64
		state += 0x9e3779b97f4a7c15
		z := (state ^ state>>30) * 0xbf58476d1ce4e5b9
		z = (z ^ z>>27) * 0x94d049bb133111eb
		return z ^ z>>31
	}
	for _, c := range Colors {
		for kind := General; kind < Kinds; kind++ {
			for s := range Squares {
				table[NewPiece(c, kind)][s] = next()
			}
		}
	}
	return table, next()
}()

// Key returns the Zobrist key of a piece on a point, and zero for NoPiece.
func Key(piece Piece, s Square) uint64 { return keys[piece%Pieces][s%128] }
