package nnue

// These are the plain twins of the assembly routines, and agree with them bit
// for bit, overflow included.

func movePlain(after, before, arrives, leaves *Vector) {
	for i := range after {
		after[i] = before[i] + arrives[i] - leaves[i]
	}
}

func capturePlain(after, before, arrives, leaves, captured *Vector) {
	for i := range after {
		after[i] = before[i] + arrives[i] - leaves[i] - captured[i]
	}
}

// activatePlain returns the weighted sum of the clipped and squared units.
func activatePlain(sums, weights *Vector) (total int32) {
	for i, sum := range sums {
		clipped := min(max(sum, 0), InputUnit)
		total += int32(clipped*weights[i]) * int32(clipped)
	}
	return total
}

// activateRelatedPlain is activatePlain with the chosen relations added in.
func activateRelatedPlain(sums, weights *Vector, relations *relationWeights, chosen []uint16) int32 {
	related := *sums
	for _, relation := range chosen {
		for i, weight := range &relations[relation] {
			related[i] += weight
		}
	}
	return activatePlain(&related, weights)
}
