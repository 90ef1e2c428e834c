package train

import (
	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// pass takes one position through the network from its first layer on, and back.
type pass struct {
	// sums holds the first layer for the side to move and then for its opponent.
	// The caller fills in the placements' share, and gets their gradient back there.
	sums, units []float32
	relations   nnue.Relations
	related     []uint16
	bucket      int
	balance     nnue.Balance
	// second holds the sums of the second layer.
	second []float32
}

func newPass(shape nnue.Shape) *pass {
	room := nnue.NewTable[float32](2, 2*int(shape.Width))
	return &pass{sums: room.Row(0), units: room.Row(1), second: make([]float32, shape.Second)}
}

// half returns the sums of the side to move for 0, and of its opponent for 1.
func (p *pass) half(index int) []float32 {
	width := len(p.sums) / 2
	return p.sums[index*width:][:width]
}

// forward returns the logit of the expected result for the side to move.
func (l *learner) forward(p *pass, position *board.Position) float64 {
	p.related = p.relations.Fill(position, l.shape)
	addRows(p.sums[:l.shape.Related], l.network.Relations.Weights, p.related)
	activate(p.units, p.sums)

	p.bucket = nnue.Bucket(position.Occupied().Count())
	first, tail := p.bucket*l.shape.HeadRows(), l.network.Tails.Row(p.bucket)
	output := dot(p.units, l.network.Heads.Row(first)) + tail[nnue.HeadBiases]
	for i := range p.second {
		p.second[i] = dot(p.units, l.network.Heads.Row(first+1+i)) + tail[nnue.HeadBiases+1+i]
		clipped := min(max(p.second[i], 0), 1)
		output += clipped * clipped * tail[nnue.SecondWeights+i]
	}
	if l.shape.Material {
		p.balance = nnue.BalanceOf(position)
		for i, lead := range p.balance {
			output += float32(lead) * tail[nnue.MaterialWeights+i]
		}
	}
	return float64(output)
}

// backward adds to the gradient, given that of the logit.
func (l *learner) backward(p *pass, slope float32) {
	first := p.bucket * l.shape.HeadRows()
	tail, tailGradient := l.network.Tails.Row(p.bucket), l.gradient.Tails.Row(p.bucket)
	clear(l.unitGradient)
	throughHead := func(head int, slope float32) {
		tailGradient[nnue.HeadBiases+head] += slope
		addScaled(l.gradient.Heads.Row(first+head), p.units, slope)
		addScaled(l.unitGradient, l.network.Heads.Row(first+head), slope)
	}
	throughHead(0, slope)
	for i, sum := range p.second {
		clipped := min(max(sum, 0), 1)
		tailGradient[nnue.SecondWeights+i] += slope * clipped * clipped
		if sum > 0 && sum < 1 {
			throughHead(1+i, slope*tail[nnue.SecondWeights+i]*2*sum)
		}
	}
	for i, lead := range p.balance {
		tailGradient[nnue.MaterialWeights+i] += slope * float32(lead)
	}
	deactivate(p.sums, l.unitGradient)
	addToRows(p.sums[:l.shape.Related], l.gradient.Relations.Weights, p.related)
}
