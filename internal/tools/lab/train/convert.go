package train

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// units holds what stands for 1.0 in each of the engine's tables.
var units = [4]float64{nnue.InputUnit, nnue.InputUnit, nnue.HeadUnit, nnue.HeadUnit}

// quantise returns the network in the engine's form.
func (m *model) quantise() *nnue.Network {
	flat := nnue.NewLayers[float32](m.Shape)
	m.flatten(&flat)
	network := &nnue.Network{Shape: m.Shape, Layers: nnue.NewLayers[int16](m.Shape)}
	for i, table := range network.Tables() {
		for j, weight := range flat.Tables()[i].Weights {
			table.Weights[j] = int16(min(max(math.Round(float64(weight)*units[i]), math.MinInt16), math.MaxInt16))
		}
	}
	return network
}

// blank returns a network whose units differ by chance, and have no say in the output yet.
func blank(shape nnue.Shape, random *rand.Rand) layers {
	network := nnue.NewLayers[float32](shape)
	scatter := func(weights []float32, spread float64) {
		for i := range weights {
			weights[i] = float32(spread * random.NormFloat64())
		}
	}
	for i := range network.Placements.Row(nnue.BiasRow) {
		network.Placements.Row(nnue.BiasRow)[i] = 0.15
	}
	// Sets and buckets start alike, so that the rows that they share can teach them all.
	for placement := range board.Placements {
		first := network.Placements.Row(nnue.PlacementRow(0, placement))
		scatter(first, 0.035)
		for set := range shape.PlacementSets() {
			copy(network.Placements.Row(nnue.PlacementRow(set, placement)), first)
		}
	}
	for head := 1; head < shape.HeadRows(); head++ {
		scatter(network.Heads.Row(head), 0.05)
		for bucket := range nnue.Buckets {
			copy(network.Heads.Row(bucket*shape.HeadRows()+head), network.Heads.Row(head))
			network.Tails.Row(bucket)[nnue.HeadBiases+head] = 0.3
		}
	}
	return network
}

// grow returns a network of a shape that has all the parts of an older one's,
// and at first gives the same values. Mirroring by the general's place keeps
// them only as far as the older network is symmetric.
func grow(older *nnue.Network, shape nnue.Shape, random *rand.Rand) (layers, error) {
	was := older.Shape
	if was.Width > shape.Width || was.Related > shape.Related || was.Second > shape.Second ||
		was.Generals && !shape.Generals || was.Material && !shape.Material ||
		was.Tactics && !shape.Tactics || was.Formation && !shape.Formation {
		return layers{}, fmt.Errorf("a network of the shape %v cannot shrink to %v: train that from scratch", was, shape)
	}
	network := blank(shape, random)
	take := func(weights []float32, old []int16, unit float32) {
		for i, weight := range old {
			weights[i] = float32(weight) / unit
		}
	}
	take(network.Placements.Row(nnue.BiasRow), older.Placements.Row(nnue.BiasRow), nnue.InputUnit)
	for set := range shape.PlacementSets() {
		for placement := range board.Placements {
			old := older.Placements.Row(nnue.PlacementRow(set%was.PlacementSets(), placement))
			take(network.Placements.Row(nnue.PlacementRow(set, placement)), old, nnue.InputUnit)
		}
	}
	for row := range older.Relations.Rows() {
		take(network.Relations.Row(row), older.Relations.Row(row), nnue.InputUnit)
	}
	for bucket := range nnue.Buckets {
		tail, oldTail := network.Tails.Row(bucket), older.Tails.Row(bucket)
		take(tail[nnue.HeadBiases:], oldTail[nnue.HeadBiases:][:was.HeadRows()], nnue.HeadUnit)
		take(tail[nnue.SecondWeights:], oldTail[nnue.SecondWeights:][:was.Second], nnue.HeadUnit)
		if was.Material {
			take(tail[nnue.MaterialWeights:], oldTail[nnue.MaterialWeights:], nnue.HeadUnit)
		}
		for head := range was.HeadRows() {
			row, old := network.Heads.Row(bucket*shape.HeadRows()+head), older.Heads.Row(bucket*was.HeadRows()+head)
			clear(row)
			take(row, old[:was.Width], nnue.HeadUnit)
			take(row[shape.Width:], old[was.Width:], nnue.HeadUnit)
		}
	}
	return network, nil
}
