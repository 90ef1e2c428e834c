package matching

import (
	"iter"
	"math/bits"
)

// bitset is a set of vertices.
type bitset []uint64

func newBitset(vertices int) bitset { return make(bitset, (vertices+63)/64) }

func (b bitset) has(v int) bool { return b[v>>6]&(1<<(v&63)) != 0 }
func (b bitset) add(v int)      { b[v>>6] |= 1 << (v & 63) }
func (b bitset) remove(v int)   { b[v>>6] &^= 1 << (v & 63) }

// from yields the members from first upwards. The caller may remove the one it
// has been given.
func (b bitset) from(first int) iter.Seq[int] {
	return func(yield func(int) bool) {
		skipped := uint64(1)<<(first&63) - 1
		for i := first >> 6; i < len(b); i++ {
			for word := b[i] &^ skipped; word != 0; word &= word - 1 {
				if !yield(i<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
			skipped = 0
		}
	}
}

func (b bitset) count() int {
	count := 0
	for _, word := range b {
		count += bits.OnesCount64(word)
	}
	return count
}
