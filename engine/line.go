package engine

import (
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/search"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/state"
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
			lines[i].Moves = append(lines[i].Moves, state.Unpack(m))
		}
	}
	return lines
}
