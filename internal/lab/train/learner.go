package train

import (
	"math"

	"github.com/chuhe-xiangqi/chuhe/internal/board"
	"github.com/chuhe-xiangqi/chuhe/internal/lab/sample"
	"github.com/chuhe-xiangqi/chuhe/internal/nnue"
)

// learner works through one thread's share of a batch.
type learner struct {
	sums          [2]row
	network       []row
	gradient      []row
	outcomeWeight float64

	// inputs lists the rows for the side to move and for its opponent.
	inputs [2][]uint16
	bucket int
	totals [lanes]float32
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// predict returns the expected result for the side to move, from 0 to 1.
func (l *learner) predict(s *sample.Sample, mirrored bool) float64 {
	var position board.Position
	us := s.Turn()
	if us == board.Black {
		position.Pass()
	}
	ours, theirs := append(l.inputs[0][:0], biasRow), append(l.inputs[1][:0], biasRow)
	for square, piece := range s.Pieces() {
		position.Put(piece, square)
		if mirrored {
			square = square.Mirror()
		}
		ours = append(ours, uint16(nnue.Feature(us, piece, square)))
		theirs = append(theirs, uint16(nnue.Feature(us.Other(), piece, square)))
	}
	ours = nnue.AppendRelations(ours, &position)
	for i := len(theirs); i < len(ours); i++ {
		ours[i] += relationRows
	}
	l.inputs, l.bucket = [2][]uint16{ours, theirs}, nnue.Bucket(position.Occupied().Count())

	output := l.network[outputBiasRow][l.bucket]
	for half := range l.sums {
		sumRows(&l.sums[half], l.network, l.inputs[half])
		forward(&l.totals, &l.sums[half], &l.network[outputRows+2*l.bucket+half])
		for _, total := range &l.totals {
			output += total
		}
	}
	return sigmoid(float64(output))
}

// target blends the sample's score with how the game ended.
func (l *learner) target(s *sample.Sample) float64 {
	searched, played := sigmoid(float64(s.Score())/nnue.Scale), float64(s.Outcome())/2
	return searched + l.outcomeWeight*(played-searched)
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

		slope := float32(miss * predicted * (1 - predicted))
		l.gradient[outputBiasRow][l.bucket] += slope
		for half := range l.sums {
			weights := outputRows + 2*l.bucket + half
			backward(&l.sums[half], &l.network[weights], &l.gradient[weights], slope)
			addToRows(&l.sums[half], l.gradient, l.inputs[half])
		}
	}
	return total
}
