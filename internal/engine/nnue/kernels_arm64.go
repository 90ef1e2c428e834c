//go:build !purego

package nnue

// Every arm64 processor has NEON.
func assemblyKernels() []kernels {
	return []kernels{{"NEON", moveNEON, sumRowsNEON, activateNEON, weighNEON}}
}

//go:noescape
func moveNEON(after, before, arrives, leaves, captured []int16)

//go:noescape
func sumRowsNEON(sums, base, table []int16, chosen []uint16)

//go:noescape
func activateNEON(units, sums []int16)

//go:noescape
func weighNEON(totals []int32, units, table []int16)
