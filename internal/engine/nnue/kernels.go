package nnue

// These are the plain twins of the assembly routines, and agree with them bit
// for bit, overflow included. The assembly checks no bounds. It needs a
// positive multiple of Tile units, and at least one chosen row or total.

// movePlain fills after.
func movePlain(after, before, arrives, leaves, captured []int16) {
	count := len(after)
	before, arrives, leaves, captured = before[:count], arrives[:count], leaves[:count], captured[:count]
	for i := range after {
		after[i] = before[i] + arrives[i] - leaves[i] - captured[i]
	}
}

// sumRowsPlain fills sums with base and the chosen rows of a table as wide as sums.
func sumRowsPlain(sums, base, table []int16, chosen []uint16) {
	copy(sums, base)
	for _, row := range chosen {
		for i, weight := range table[int(row)*len(sums):][:len(sums)] {
			sums[i] += weight
		}
	}
}

// activatePlain fills units with the sums, clipped and squared. Halving keeps
// the square within 15 bits.
func activatePlain(units, sums []int16) {
	for i, sum := range sums[:len(units)] {
		clipped := uint16(min(max(sum, 0), InputUnit))
		units[i] = int16(clipped * clipped >> 1)
	}
}

// weighPlain fills totals, each with the product of the units and a row of the table.
func weighPlain(totals []int32, units, table []int16) {
	for row := range totals {
		var total int32
		for i, weight := range table[row*len(units):][:len(units)] {
			total += int32(units[i]) * int32(weight)
		}
		totals[row] = total
	}
}

// kernels is one processor's set of the routines.
type kernels struct {
	name     string
	move     func(after, before, arrives, leaves, captured []int16)
	sumRows  func(sums, base, table []int16, chosen []uint16)
	activate func(units, sums []int16)
	weigh    func(totals []int32, units, table []int16)
}

// usableKernels lists the sets that this processor can run, the fastest last.
var usableKernels = append([]kernels{{"plain", movePlain, sumRowsPlain, activatePlain, weighPlain}}, assemblyKernels()...)

var (
	fastest  = usableKernels[len(usableKernels)-1]
	move     = fastest.move
	sumRows  = fastest.sumRows
	activate = fastest.activate
	weigh    = fastest.weigh
)
