package train

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/gamefile"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// sample is a position with the share of the point that its mover can expect.
type sample struct {
	position gamefile.Packed
	expected float32
}

const (
	// Larger scores would all train as a certain win.
	maxSampleScore = 3000
	// A score beyond this, or that of a draw, comes from the rules, a table or a
	// forced line more often than from the network that played.
	maxStaleScore, maxDrawScore = 1100, 1
)

var redsPoints = map[xiangqi.Result]float64{xiangqi.RedWins: 1, xiangqi.Draw: 0.5, xiangqi.BlackWins: 0}

// moment is what is known of one ply. Its values are Red's shares of the point.
type moment struct {
	score int
	// isCalm says that a search would evaluate the position as it stands.
	isCalm bool
	// fresh is the value of a calm position to the network in training.
	fresh float64
}

func (m moment) value() float64 { return sigmoid(float64(m.score) / nnue.Scale) }

// isStale reports whether the score is only the opinion of an older network.
func (m moment) isStale() bool {
	size := max(m.score, -m.score)
	return size > maxDrawScore && size <= maxStaleScore
}

// expectations returns what Red could expect at each ply. It blends the ply's
// score with the later values and the result, as in TD(λ). That sees further
// than a short search, with less noise than the result alone.
func (r Recipe) expectations(moments []moment, result xiangqi.Result, room []float64) []float64 {
	expected := room[:0]
	for _, m := range moments {
		expected = append(expected, m.value())
	}
	outcome, isOver := redsPoints[result]
	if !isOver && len(expected) > 0 {
		outcome = expected[len(expected)-1]
	}
	later := outcome
	for ply, m := range slices.Backward(moments) {
		own := expected[ply]
		seen := own
		if m.isStale() {
			fresh := later
			if m.isCalm {
				fresh = m.fresh
			}
			seen += r.Refresh * (fresh - own)
		}
		later = seen + r.Lambda*(later-seen)
		blend := own + r.Hindsight*(later-own)
		expected[ply] = blend + r.OutcomeWeight*(outcome-blend)
	}
	return expected
}

// labeller turns stored games into samples.
type labeller struct {
	recipe Recipe
	// judge gives the fresh values, if the recipe asks for them.
	judge    *learner
	game     gamefile.Game
	moments  []moment
	expected []float64
}

// appendSamples leaves out the positions that a search would not evaluate as
// they stand: those in check, and those whose best move captures.
func (l *labeller) appendSamples(samples []sample, record gamefile.Record) []sample {
	if err := record.Decode(&l.game); err != nil {
		panic(err) // reading the file has checked every game
	}
	l.replay()
	l.expected = l.recipe.expectations(l.moments, l.game.Result, l.expected)
	position := l.game.Start.Unpack()
	for i, m := range l.moments {
		if m.isCalm && max(m.score, -m.score) <= maxSampleScore {
			expected := shareOf(position.Turn(), l.expected[i])
			samples = append(samples, sample{gamefile.Pack(&position), float32(expected)})
		}
		position.Make(l.game.Plies[i].Move)
	}
	return samples
}

// replay lists the moments of the game.
func (l *labeller) replay() {
	l.moments = l.moments[:0]
	position := l.game.Start.Unpack()
	for i, ply := range l.game.Plies {
		m := moment{score: ply.Score, isCalm: !position.InCheck() && position.At(ply.Move.To()) == board.NoPiece}
		if l.recipe.Refresh > 0 && m.isCalm && m.isStale() {
			// Each side's positions are mirrored by turns, which evens out some error.
			m.fresh = shareOf(position.Turn(), l.judge.predict(&position, i/2%2 == 1))
		}
		l.moments = append(l.moments, m)
		position.Make(ply.Move)
	}
}

// shareOf turns Red's share of the point into a side's, and back.
func shareOf(side board.Color, share float64) float64 {
	if side == board.Black {
		return 1 - share
	}
	return share
}
