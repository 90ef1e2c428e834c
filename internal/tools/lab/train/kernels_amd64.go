//go:build !purego

package train

import "golang.org/x/sys/cpu"

var (
	sumRows   = fastest(sumRowsAVX2, sumRowsPlain)
	addToRows = fastest(addToRowsAVX2, addToRowsPlain)
	forward   = fastest(forwardAVX2, forwardPlain)
	backward  = fastest(backwardAVX2, backwardPlain)
)

func fastest[Kernel any](avx2, plain Kernel) Kernel {
	if cpu.X86.HasAVX2 {
		return avx2
	}
	return plain
}

// The first two need at least one chosen row, and check no bounds.

//go:noescape
func sumRowsAVX2(sum *row, rows []row, chosen []uint16)

//go:noescape
func addToRowsAVX2(addend *row, rows []row, chosen []uint16)

//go:noescape
func forwardAVX2(totals *[lanes]float32, sums, weights *row)

//go:noescape
func backwardAVX2(sums, weights, weightGradient *row, gradient float32)
