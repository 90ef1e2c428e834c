package train

import (
	"math"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
)

// quantise returns the network in the engine's form.
func (m *model) quantise() *nnue.Network {
	rows := make([]row, networkRows)
	m.flatten(rows)
	scaled := func(r int, unit float64) (vector nnue.Vector) {
		for i, weight := range &rows[r] {
			vector[i] = int16(math.Round(float64(weight) * unit))
		}
		return vector
	}
	network := &nnue.Network{Bias: scaled(biasRow, nnue.InputUnit)}
	for input := range network.Input {
		network.Input[input] = scaled(input, nnue.InputUnit)
	}
	for relation := range network.Relation {
		weights := scaled(relationRows+relation, nnue.InputUnit)
		copy(network.Relation[relation][:], weights[:])
	}
	for bucket := range network.Output {
		for half := range 2 {
			network.Output[bucket][half] = scaled(outputRows+2*bucket+half, nnue.OutputUnit)
		}
		bias := float64(rows[outputBiasRow][bucket])
		network.OutputBias[bucket] = int32(math.Round(bias * nnue.InputUnit * nnue.OutputUnit))
	}
	return network
}

// weightsOf is the reverse of quantise. The shared rows start again from zero.
func weightsOf(network *nnue.Network) []row {
	rows := make([]row, modelRows)
	fill := func(r int, weights []int16, unit float32) {
		for i, weight := range weights {
			rows[r][i] = float32(weight) / unit
		}
	}
	fill(biasRow, network.Bias[:], nnue.InputUnit)
	for input := range network.Input {
		fill(input, network.Input[input][:], nnue.InputUnit)
	}
	for relation := range network.Relation {
		fill(relationRows+relation, network.Relation[relation][:], nnue.InputUnit)
	}
	for bucket := range network.Output {
		for half := range 2 {
			fill(outputRows+2*bucket+half, network.Output[bucket][half][:], nnue.OutputUnit)
		}
		rows[outputBiasRow][bucket] = float32(network.OutputBias[bucket]) / (nnue.InputUnit * nnue.OutputUnit)
	}
	return rows
}
