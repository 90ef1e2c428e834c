package train

import (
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

// Larger scores would all train as a certain win.
const maxSampleScore = 3000

var redsPoints = map[xiangqi.Result]float64{xiangqi.RedWins: 1, xiangqi.Draw: 0.5, xiangqi.BlackWins: 0}

// expectations returns what Red could expect at each ply. It blends the ply's
// score with the later scores and the result, as in TD(λ). That sees further
// than a short search, with less noise than the result alone.
func (r Recipe) expectations(game *gamefile.Game, room []float64) []float64 {
	expected := room[:0]
	for _, ply := range game.Plies {
		expected = append(expected, sigmoid(float64(ply.Score)/nnue.Scale))
	}
	outcome, isOver := redsPoints[game.Result]
	if !isOver && len(expected) > 0 {
		outcome = expected[len(expected)-1]
	}
	later := outcome
	for ply := len(expected) - 1; ply >= 0; ply-- {
		own := expected[ply]
		later = own + r.Lambda*(later-own)
		blend := own + r.Hindsight*(later-own)
		expected[ply] = blend + r.OutcomeWeight*(outcome-blend)
	}
	return expected
}

// labeller turns stored games into samples.
type labeller struct {
	recipe   Recipe
	game     gamefile.Game
	expected []float64
}

// appendSamples leaves out the positions that a search would not evaluate as
// they stand: those in check, and those whose best move captures.
func (l *labeller) appendSamples(samples []sample, record gamefile.Record) []sample {
	if err := record.Decode(&l.game); err != nil {
		panic(err) // reading the file has checked every game
	}
	l.expected = l.recipe.expectations(&l.game, l.expected)
	position := l.game.Start.Unpack()
	for i, ply := range l.game.Plies {
		if !position.InCheck() && position.At(ply.Move.To()) == board.NoPiece && max(ply.Score, -ply.Score) <= maxSampleScore {
			expected := l.expected[i]
			if position.Turn() == board.Black {
				expected = 1 - expected
			}
			samples = append(samples, sample{gamefile.Pack(&position), float32(expected)})
		}
		position.Make(ply.Move)
	}
	return samples
}
