//go:build !amd64 || purego

package nnue

func move(after, before, arrives, leaves *Vector) { movePlain(after, before, arrives, leaves) }

func capture(after, before, arrives, leaves, captured *Vector) {
	capturePlain(after, before, arrives, leaves, captured)
}

func activate(sums, weights *Vector) int32 { return activatePlain(sums, weights) }

func activateRelated(sums, weights *Vector, relations *relationWeights, chosen []uint16) int32 {
	return activateRelatedPlain(sums, weights, relations, chosen)
}
