//go:build !purego

package train

import "golang.org/x/sys/cpu"

var (
	addRows    = fastest(addRowsAVX2, addRowsPlain)
	addToRows  = fastest(addToRowsAVX2, addToRowsPlain)
	addScaled  = fastest(addScaledAVX2, addScaledPlain)
	activate   = fastest(activateAVX2, activatePlain)
	deactivate = fastest(deactivateAVX2, deactivatePlain)
	dot        = fastest(dotAVX2, dotPlain)
	step       = fastest(stepAVX2, stepPlain)
)

func fastest[Kernel any](avx2, plain Kernel) Kernel {
	if cpu.X86.HasAVX2 {
		return avx2
	}
	return plain
}

//go:noescape
func addRowsAVX2(sums, table []float32, chosen []uint16)

//go:noescape
func addToRowsAVX2(addend, table []float32, chosen []uint16)

//go:noescape
func addScaledAVX2(sums, addend []float32, factor float32)

//go:noescape
func activateAVX2(units, sums []float32)

//go:noescape
func deactivateAVX2(sums, gradient []float32)

//go:noescape
func dotAVX2(a, b []float32) float32

//go:noescape
func stepAVX2(weights, momentum, variance, gradient []float32, a *adam)
