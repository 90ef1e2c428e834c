package train

import (
	"math"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// layers is a network in floating point.
type layers = nnue.Layers[float32]

// model is the state of training, and the content of a checkpoint.
type model struct {
	Shape         nnue.Shape
	Tables        [4]learningTable
	Steps, Epochs int
}

// learningTable is one of the network's tables. While training, each of its
// rows is the sum of a row of its own and of rows that it shares with its like,
// so that what is seldom seen starts from its neighbours.
type learningTable struct {
	// Parts lists the rows that add up to each row of the network. The shared
	// ones lie after those.
	Parts   [][]uint16
	Weights nnue.Table[float32]
	// Momentum and Variance are Adam's running averages of the gradient.
	Momentum, Variance []float32
}

// newModel starts from a network's weights, with zeros in the shared rows.
func newModel(shape nnue.Shape, network layers) *model {
	m := &model{Shape: shape}
	groups := [len(m.Tables)]func(row int) []group{
		placementGroups(shape),
		func(int) []group { return nil },
		func(row int) []group { return []group{{"head", row % shape.HeadRows(), 0}} },
		func(int) []group { return []group{{"tail", 0, 0}} },
	}
	for i, table := range network.Tables() {
		m.Tables[i] = newLearningTable(table, groups[i])
	}
	return m
}

// group names a shared row.
type group struct {
	name        string
	first, then int
}

// placementGroups puts a placement with the same piece anywhere, on the same
// rank, on the same file, and on the same point wherever its general stands.
func placementGroups(shape nnue.Shape) func(row int) []group {
	byRow := map[int][]group{}
	for piece := range board.Pieces {
		for s := range board.Territory(board.Piece(piece)).All() {
			groups := []group{{"piece", piece, 0}, {"rank", piece, s.Rank()}, {"file", piece, s.File()}}
			if shape.Generals {
				groups = append(groups, group{"point", piece, int(s)})
			}
			for set := range shape.PlacementSets() {
				byRow[nnue.PlacementRow(set, board.Placement(board.Piece(piece), s))] = groups
			}
		}
	}
	return func(row int) []group { return byRow[row] }
}

func newLearningTable(own nnue.Table[float32], groupsOf func(row int) []group) (t learningTable) {
	shared := map[group]uint16{}
	for row := range own.Rows() {
		parts := []uint16{uint16(row)}
		for _, g := range groupsOf(row) {
			if _, found := shared[g]; !found {
				shared[g] = uint16(own.Rows() + len(shared))
			}
			parts = append(parts, shared[g])
		}
		t.Parts = append(t.Parts, parts)
	}
	t.Weights = nnue.NewTable[float32](own.Rows()+len(shared), own.Width)
	copy(t.Weights.Weights, own.Weights)
	t.Momentum, t.Variance = make([]float32, len(t.Weights.Weights)), make([]float32, len(t.Weights.Weights))
	return t
}

// flatten fills a network with the sums of the parts.
func (m *model) flatten(network *layers) {
	for i, table := range network.Tables() {
		clear(table.Weights)
		for row, parts := range m.Tables[i].Parts {
			addRows(table.Row(row), m.Tables[i].Weights.Weights, parts)
		}
	}
}

// descent moves a model's weights down the learners' gradients, by AdamW.
type descent struct {
	model *model
	// gradients is as large as the model's tables, shared rows included.
	gradients [4][]float32
}

func newDescent(m *model) *descent {
	d := &descent{model: m}
	for i := range d.gradients {
		d.gradients[i] = make([]float32, len(m.Tables[i].Momentum))
	}
	return d
}

// take adds a learner's gradient to that of the next step, and clears it.
func (d *descent) take(gradient *layers) {
	for i, table := range gradient.Tables() {
		for row, parts := range d.model.Tables[i].Parts {
			addToRows(table.Row(row), d.gradients[i], parts)
		}
		clear(table.Weights)
	}
}

func (d *descent) step(rate float64, recipe Recipe) {
	const beta1, beta2 = 0.9, 0.999
	d.model.Steps++
	steps := float64(d.model.Steps)
	unbias := math.Sqrt(1 - math.Pow(beta2, steps))
	constants := adam{
		keepMomentum: beta1, takeMomentum: 1 - beta1,
		keepVariance: beta2, takeVariance: 1 - beta2,
		keepWeight: float32(1 - rate*recipe.Decay),
		size:       float32(rate * unbias / (1 - math.Pow(beta1, steps))),
		damping:    float32(recipe.Damping * unbias),
		tiny:       1e-20,
	}
	for i, t := range d.model.Tables {
		step(t.Weights.Weights, t.Momentum, t.Variance, d.gradients[i], &constants)
		clear(d.gradients[i])
	}
}
