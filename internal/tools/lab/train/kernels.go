package train

import "github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"

// row holds a value for each hidden unit.
type row [nnue.Hidden]float32

// These are the plain twins of the assembly routines. The conversions keep a
// compiler from fusing operations, so that both round alike.

// sumRowsPlain sets sum to the total of the chosen rows.
func sumRowsPlain(sum *row, rows []row, chosen []uint16) {
	*sum = row{}
	for _, index := range chosen {
		for i, value := range &rows[index] {
			sum[i] += value
		}
	}
}

// addToRowsPlain adds to each of the chosen rows.
func addToRowsPlain(addend *row, rows []row, chosen []uint16) {
	for _, index := range chosen {
		for i, value := range addend {
			rows[index][i] += value
		}
	}
}

const lanes = 8

// forwardPlain weighs the clipped and squared units into one total per lane.
func forwardPlain(totals *[lanes]float32, sums, weights *row) {
	*totals = [lanes]float32{}
	for i, sum := range sums {
		clipped := min(max(sum, 0), 1)
		totals[i%lanes] += float32(float32(clipped*clipped) * weights[i])
	}
}

// backwardPlain adds to the weights' gradient, and replaces the sums by
// theirs, given the gradient of the output.
func backwardPlain(sums, weights, weightGradient *row, gradient float32) {
	for i, sum := range sums {
		clipped := min(max(sum, 0), 1)
		scaled := float32(clipped * gradient)
		weightGradient[i] += float32(scaled * clipped)
		sums[i] = 0
		if sum < 1 {
			sums[i] = float32(scaled+scaled) * weights[i]
		}
	}
}
