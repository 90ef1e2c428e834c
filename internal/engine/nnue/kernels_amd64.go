//go:build !purego

package nnue

import "golang.org/x/sys/cpu"

func assemblyKernels() (usable []kernels) {
	if cpu.X86.HasAVX2 {
		usable = append(usable, kernels{"AVX2", moveAVX2, sumRowsAVX2, activateAVX2, weighAVX2})
	}
	if cpu.X86.HasAVX512BW {
		usable = append(usable, kernels{"AVX-512", moveAVX512, sumRowsAVX512, activateAVX512, weighAVX512})
	}
	return usable
}

//go:noescape
func moveAVX2(after, before, arrives, leaves, captured []int16)

//go:noescape
func sumRowsAVX2(sums, base, table []int16, chosen []uint16)

//go:noescape
func activateAVX2(units, sums []int16)

//go:noescape
func weighAVX2(totals []int32, units, table []int16)

//go:noescape
func moveAVX512(after, before, arrives, leaves, captured []int16)

//go:noescape
func sumRowsAVX512(sums, base, table []int16, chosen []uint16)

//go:noescape
func activateAVX512(units, sums []int16)

//go:noescape
func weighAVX512(totals []int32, units, table []int16)
