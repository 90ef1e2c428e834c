package board

import (
	"iter"
	"math/bits"
)

// Bitboard is a set of points. Each word holds one side of the river, so no
// rank straddles the two.
type Bitboard struct{ low, high uint64 }

const halfMask = 1<<halfSquares - 1

// Everywhere returns the set of all points.
func Everywhere() Bitboard { return Bitboard{halfMask, halfMask} }

// Half returns the points on c's side of the river.
func Half(c Color) Bitboard {
	if c == Red {
		return Bitboard{low: halfMask}
	}
	return Bitboard{high: halfMask}
}

// singletons is as long as Square is wide, which spares a bounds check.
var singletons = func() (sets [256]Bitboard) {
	for i := range halfSquares {
		sets[i].low = 1 << i
		sets[i+halfSquares].high = 1 << i
	}
	return sets
}()

// Bit returns the set that holds only s.
func Bit(s Square) Bitboard { return singletons[s] }

// And returns the intersection.
func (b Bitboard) And(o Bitboard) Bitboard { return Bitboard{b.low & o.low, b.high & o.high} }

// Or returns the union.
func (b Bitboard) Or(o Bitboard) Bitboard { return Bitboard{b.low | o.low, b.high | o.high} }

// Xor returns the points in exactly one of the sets.
func (b Bitboard) Xor(o Bitboard) Bitboard { return Bitboard{b.low ^ o.low, b.high ^ o.high} }

// Without returns the points of b that are not in o.
func (b Bitboard) Without(o Bitboard) Bitboard { return Bitboard{b.low &^ o.low, b.high &^ o.high} }

// Any reports whether the set has a point.
func (b Bitboard) Any() bool { return b.low|b.high != 0 }

// Has reports whether s is in the set.
func (b Bitboard) Has(s Square) bool { return b.And(singletons[s]).Any() }

// Count returns the number of points.
func (b Bitboard) Count() int { return bits.OnesCount64(b.low) + bits.OnesCount64(b.high) }

// First returns the lowest point of a set that is not empty.
func (b Bitboard) First() Square {
	word, base := b.low, 0
	if word == 0 {
		word, base = b.high, halfSquares
	}
	return Square(base + bits.TrailingZeros64(word))
}

// Rest returns the set without its first point.
func (b Bitboard) Rest() Bitboard {
	low, borrow := bits.Sub64(b.low, 1, 0)
	return Bitboard{b.low & low, b.high & (b.high - borrow)}
}

// All yields the points in rising order.
func (b Bitboard) All() iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for rest := b; rest.Any(); rest = rest.Rest() {
			if !yield(rest.First()) {
				return
			}
		}
	}
}

// Digest mixes the set into a word whose high bits can index a hash table.
func (b Bitboard) Digest() uint64 { return b.low*0x9e3779b97f4a7c15 + b.high*0xc2b2ae3d27d4eb4f }
