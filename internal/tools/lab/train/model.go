package train

import (
	"math"
	"math/rand/v2"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// All weights are kept as rows. The network itself ends at networkRows.
//
// While training, an input's weights are the sum of its own row and of rows
// that it shares with the same piece anywhere, on the same rank and on the
// same file. A placement that is seldom seen then starts from its neighbours.
const (
	relationRows  = nnue.Inputs
	biasRow       = relationRows + nnue.Relations
	outputRows    = biasRow + 1
	outputBiasRow = outputRows + 2*nnue.Buckets
	networkRows   = outputBiasRow + 1

	pieceRows = networkRows
	rankRows  = pieceRows + board.Pieces
	fileRows  = rankRows + board.Pieces*board.Ranks
	modelRows = fileRows + board.Pieces*board.Files
)

// parts lists the rows of the model that add up to each row of the network.
var parts = func() (table [networkRows][]uint16) {
	for i := range table {
		table[i] = []uint16{uint16(i)}
	}
	for piece := range board.Pieces {
		for s := range board.Territory(board.Piece(piece)).All() {
			input := nnue.Feature(board.Red, board.Piece(piece), s)
			table[input] = append(table[input],
				uint16(pieceRows+piece),
				uint16(rankRows+piece*board.Ranks+s.Rank()),
				uint16(fileRows+piece*board.Files+s.File()))
		}
	}
	return table
}()

// model is the state of training, and the content of a checkpoint.
type model struct {
	Weights []row
	// Momentum and Variance are Adam's running averages of the gradient.
	Momentum, Variance []row
	Steps, Epochs      int
}

func newModel(weights []row) *model {
	return &model{Weights: weights, Momentum: make([]row, modelRows), Variance: make([]row, modelRows)}
}

func randomWeights(random *rand.Rand) []row {
	weights := make([]row, modelRows)
	for r := range weights {
		var spread float64
		switch {
		case r >= relationRows && r < biasRow:
			continue
		case r >= outputRows && r < outputBiasRow:
			spread = 0.05
		case r >= pieceRows && r < rankRows:
			spread = 0.03
		case r != outputBiasRow:
			spread = 0.02
		}
		for i := range weights[r] {
			weights[r][i] = float32(spread * random.NormFloat64())
		}
	}
	for i := range weights[biasRow] {
		weights[biasRow][i] = 0.15
	}
	return weights
}

// flatten adds the shared rows into the network's.
func (m *model) flatten(network []row) {
	for i, chosen := range &parts {
		sumRows(&network[i], m.Weights, chosen)
	}
}

// step moves the weights down the gradient by AdamW, and clears the gradient.
func (m *model) step(gradient []row, rate, decay float64) {
	const (
		beta1, beta2 = 0.9, 0.999
		epsilon      = 1e-8
		// tiny keeps the averages of unused weights from becoming denormal, and slow.
		tiny = 1e-20
	)
	m.Steps++
	steps := float64(m.Steps)
	size := float32(rate * math.Sqrt(1-math.Pow(beta2, steps)) / (1 - math.Pow(beta1, steps)))
	keep := float32(1 - rate*decay)
	for r := range m.Weights {
		weights, momentum, variance := &m.Weights[r], &m.Momentum[r], &m.Variance[r]
		for i, g := range &gradient[r] {
			momentum[i] = beta1*momentum[i] + (1-beta1)*g + tiny
			variance[i] = beta2*variance[i] + (1-beta2)*g*g + tiny
			weights[i] = keep*weights[i] - size*momentum[i]/(float32(math.Sqrt(float64(variance[i])))+epsilon)
		}
	}
	clear(gradient)

	for r := relationRows; r < biasRow; r++ {
		clear(m.Weights[r][nnue.Related:])
	}
	const largest = float32(nnue.MaxOutputWeight) / nnue.OutputUnit
	for r := outputRows; r < outputBiasRow; r++ {
		for i, weight := range &m.Weights[r] {
			m.Weights[r][i] = min(max(weight, -largest), largest)
		}
	}
}
