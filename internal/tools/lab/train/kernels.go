package train

import "math"

// These are the plain twins of the assembly routines. The conversions keep a
// compiler from fusing operations, so that both round alike. The assembly checks
// no bounds. It needs a positive multiple of nnue.Tile values, and at least one
// chosen row.

// addRowsPlain adds to sums the chosen rows of a table as wide as sums.
func addRowsPlain(sums, table []float32, chosen []uint16) {
	for _, row := range chosen {
		for i, value := range table[int(row)*len(sums):][:len(sums)] {
			sums[i] += value
		}
	}
}

// addToRowsPlain adds to each of the chosen rows.
func addToRowsPlain(addend, table []float32, chosen []uint16) {
	for _, row := range chosen {
		for i, value := range addend {
			table[int(row)*len(addend)+i] += value
		}
	}
}

func addScaledPlain(sums, addend []float32, factor float32) {
	for i := range sums {
		sums[i] += float32(addend[i] * factor)
	}
}

// activatePlain fills units with the sums, clipped and squared.
func activatePlain(units, sums []float32) {
	for i := range units {
		clipped := min(max(sums[i], 0), 1)
		units[i] = clipped * clipped
	}
}

// deactivatePlain replaces the sums by their gradient, given that of the units.
func deactivatePlain(sums, gradient []float32) {
	for i, sum := range sums {
		sums[i] = 0
		if sum > 0 && sum < 1 {
			sums[i] = float32(sum+sum) * gradient[i]
		}
	}
}

// dotPlain adds up the products in the order of eight registers of eight lanes.
func dotPlain(a, b []float32) float32 {
	var lanes [64]float32
	for i := range a {
		lanes[i%len(lanes)] += float32(a[i] * b[i])
	}
	for half := len(lanes) / 2; half > 0; half /= 2 {
		for i := range half {
			lanes[i] += lanes[i+half]
		}
	}
	return lanes[0]
}

// adam holds the constants of one step of AdamW.
type adam struct {
	// Each average keeps a share of itself, and takes a share of the gradient.
	keepMomentum, takeMomentum float32
	keepVariance, takeVariance float32
	keepWeight, size, damping  float32
	// tiny keeps the averages of unused weights from becoming denormal, and slow.
	tiny float32
}

func stepPlain(weights, momentum, variance, gradient []float32, a *adam) {
	for i := range weights {
		g := gradient[i]
		momentum[i] = float32(a.keepMomentum*momentum[i]) + float32(a.takeMomentum*g) + a.tiny
		variance[i] = float32(a.keepVariance*variance[i]) + float32(a.takeVariance*float32(g*g)) + a.tiny
		spread := float32(math.Sqrt(float64(variance[i]))) + a.damping
		weights[i] = float32(a.keepWeight*weights[i]) - float32(a.size*momentum[i])/spread
	}
}
