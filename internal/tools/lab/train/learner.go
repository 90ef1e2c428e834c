package train

import (
	"math"
	"math/rand/v2"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/sample"
)

// learner works through one thread's share of a batch.
type learner struct {
	passes    [compared]pass
	relations nnue.RelationList
	network   []row
	gradient  []row
	options   Options
	random    *rand.Rand
}

// pass is what the way back through the network needs of the way forward.
type pass struct {
	sums [2]row
	// inputs lists the rows for the side to move and for its opponent.
	inputs [2][]uint16
	bucket int
	totals [lanes]float32
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// evaluate returns the logit of the expected result for the side to move.
func (l *learner) evaluate(p *pass, position *board.Position, mirrored bool) float64 {
	us := position.Turn()
	ours, theirs := append(p.inputs[0][:0], biasRow), append(p.inputs[1][:0], biasRow)
	for square := range position.Occupied().All() {
		piece := position.At(square)
		if mirrored {
			square = square.Mirror()
		}
		ours = append(ours, uint16(nnue.Feature(us, piece, square)))
		theirs = append(theirs, uint16(nnue.Feature(us.Other(), piece, square)))
	}
	for _, relation := range l.relations.Fill(position) {
		ours = append(ours, relationRows+relation)
	}
	p.inputs, p.bucket = [2][]uint16{ours, theirs}, nnue.Bucket(position.Occupied().Count())

	output := l.network[outputBiasRow][p.bucket]
	for half := range p.sums {
		sumRows(&p.sums[half], l.network, p.inputs[half])
		forward(&p.totals, &p.sums[half], &l.network[outputRows+2*p.bucket+half])
		for _, total := range &p.totals {
			output += total
		}
	}
	return float64(output)
}

// propagate adds to the gradient, given that of the pass's logit.
func (l *learner) propagate(p *pass, slope float64) {
	l.gradient[outputBiasRow][p.bucket] += float32(slope)
	for half := range p.sums {
		weights := outputRows + 2*p.bucket + half
		backward(&p.sums[half], &l.network[weights], &l.gradient[weights], float32(slope))
		addToRows(&p.sums[half], l.gradient, p.inputs[half])
	}
}

// predict returns the expected result for the side to move, from 0 to 1.
func (l *learner) predict(s *sample.Sample, mirrored bool) float64 {
	position := s.Position()
	return sigmoid(l.evaluate(&l.passes[0], &position, mirrored))
}

// target blends the sample's score with how the game ended.
func (l *learner) target(s *sample.Sample) float64 {
	searched, played := sigmoid(float64(s.Score())/nnue.Scale), float64(s.Outcome())/2
	return searched + l.options.OutcomeWeight*(played-searched)
}

// loss returns the sum of the squared errors.
func (l *learner) loss(samples []sample.Sample) (total float64) {
	for i := range samples {
		miss := l.predict(&samples[i], false) - l.target(&samples[i])
		total += miss * miss
	}
	return total
}

// learn adds to the gradient, and returns the sum of the squared errors. It
// mirrors every other sample, which doubles the data.
func (l *learner) learn(samples []sample.Sample) (total float64) {
	for i := range samples {
		predicted := l.predict(&samples[i], i%2 == 1)
		miss := predicted - l.target(&samples[i])
		total += miss * miss
		l.propagate(&l.passes[0], miss*predicted*(1-predicted))
	}
	return total
}
