//go:build !purego

package nnue

import "golang.org/x/sys/cpu"

func move(after, before, arrives, leaves *Vector) {
	if cpu.X86.HasAVX2 {
		moveAVX2(after, before, arrives, leaves)
	} else {
		movePlain(after, before, arrives, leaves)
	}
}

func capture(after, before, arrives, leaves, captured *Vector) {
	if cpu.X86.HasAVX2 {
		captureAVX2(after, before, arrives, leaves, captured)
	} else {
		capturePlain(after, before, arrives, leaves, captured)
	}
}

func activate(sums, weights *Vector) int32 {
	if cpu.X86.HasAVX2 {
		return activateAVX2(sums, weights)
	}
	return activatePlain(sums, weights)
}

func activateRelated(sums, weights *Vector, relations *relationWeights, chosen []uint16) int32 {
	if cpu.X86.HasAVX2 {
		return activateRelatedAVX2(sums, weights, relations, chosen)
	}
	return activateRelatedPlain(sums, weights, relations, chosen)
}

//go:noescape
func moveAVX2(after, before, arrives, leaves *Vector)

//go:noescape
func captureAVX2(after, before, arrives, leaves, captured *Vector)

//go:noescape
func activateAVX2(sums, weights *Vector) int32

// It needs at least one chosen relation, and checks no bounds.
//
//go:noescape
func activateRelatedAVX2(sums, weights *Vector, relations *relationWeights, chosen []uint16) int32
