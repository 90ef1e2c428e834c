package engine

import (
	"math"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/search"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Result is the outcome of a search.
type Result struct {
	// Move is the move to play.
	Move xiangqi.Move
	// Lines is never empty. The best comes first, and starts with Move.
	Lines []Line
	// Nodes counts the positions visited.
	Nodes int64
}

// Line is a move with the play expected to follow it.
type Line struct {
	// Rank is 1 for the best line.
	Rank int
	// Depth is the nominal depth in plies, and SelDepth the deepest ply reached.
	Depth, SelDepth int
	Score           Score
	Moves           []xiangqi.Move
	// Nodes and Elapsed count the whole search so far.
	Nodes   int64
	Elapsed time.Duration
	// HashFull is the share of the transposition table in use, per thousand.
	HashFull int
}

// Score is the value of a line for the side to move.
type Score struct {
	// Centipawns is about 400 for a horse. It is beyond ±29,000 for a forced
	// win or loss, whether by mate or by the repetition rules.
	Centipawns int
	// Mate is the number of moves to a checkmate or stalemate, negative when
	// the side to move suffers it, and zero when none is found.
	Mate int
}

// The model of results: a win is as likely as not at winMargin centipawns.
// docs/engine.md says how it was fitted.
const (
	winMargin = 170
	winSpread = 90
)

// WDL estimates the chances of a win, a draw and a loss, per thousand, if the
// engine played both sides.
func (s Score) WDL() (win, draw, loss int) {
	switch {
	case s.Mate > 0:
		return 1000, 0, 0
	case s.Mate < 0:
		return 0, 0, 1000
	}
	chance := func(centipawns int) int {
		return int(math.Round(1000 / (1 + math.Exp(float64(winMargin-centipawns)/winSpread))))
	}
	win, loss = chance(s.Centipawns), chance(-s.Centipawns)
	return win, 1000 - win - loss, loss
}

func scoreOf(value int) Score {
	score := Score{Centipawns: value}
	if plies, isMate := search.MatePlies(value); isMate {
		score.Mate = (plies + 1) / 2
		if value < 0 {
			score.Mate = -score.Mate
		}
	}
	return score
}

func linesOf(progress search.Progress) []Line {
	lines := make([]Line, len(progress.Lines))
	for i, line := range progress.Lines {
		lines[i] = Line{
			Rank:     i + 1,
			Depth:    line.Depth,
			SelDepth: line.SelDepth,
			Score:    scoreOf(line.Score),
			Nodes:    progress.Nodes,
			Elapsed:  progress.Elapsed,
			HashFull: progress.PermilleFull,
		}
		for _, m := range line.Moves {
			lines[i].Moves = append(lines[i].Moves, xiangqi.Move{From: xiangqi.Square(m.From()), To: xiangqi.Square(m.To())})
		}
	}
	return lines
}
