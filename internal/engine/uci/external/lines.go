package external

import (
	"fmt"
	"time"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/client"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// lineReader turns what an engine says during one search into lines like our own.
type lineReader struct {
	game   *xiangqi.Game
	losing []xiangqi.Move
	scale  float64
	report func(engine.Line)
	began  time.Time

	lines  []engine.Line // of the latest depth, by rank
	best   engine.Line   // the latest of rank 1, which may have no moves
	scored bool
}

func (r *lineReader) read(heard client.Line) error {
	// A sound engine may read a line's tail from its table, and get it wrong.
	moves := legalStart(r.game.Position(), heard.Moves)
	switch {
	case len(moves) > 0:
	case len(heard.Moves) > 0:
		return fmt.Errorf("%w in a line, %v in %s", errIllegalMove, heard.Moves[0], r.game.Position().FEN())
	case heard.Garbled != nil:
		return fmt.Errorf("%w in a line: %v", errIllegalMove, heard.Garbled)
	}
	line := judgeLine(r.game, r.losing, engine.Line{
		Rank:    heard.Rank,
		Depth:   heard.Depth,
		Score:   scoreOf(heard, r.scale),
		Moves:   moves,
		Nodes:   heard.Nodes,
		Elapsed: time.Since(r.began),
	})
	if line.Rank == 1 {
		r.best, r.scored = line, true
	}
	// A rank is missing where the engine had only a bound for it.
	if len(line.Moves) == 0 || line.Rank != 1 && line.Rank != len(r.lines)+1 {
		return nil
	}
	r.lines = append(r.lines[:line.Rank-1], line)
	if r.report != nil {
		r.report(line)
	}
	return nil
}

// result allows for an engine that changes its mind after its last whole line.
func (r *lineReader) result(reply client.Reply) engine.Result {
	result := engine.Result{Move: reply.Move, Lines: r.lines, Nodes: reply.Nodes}
	if len(r.lines) == 0 || r.lines[0].Moves[0] != reply.Move {
		line := r.best
		line.Rank, line.Moves = 1, []xiangqi.Move{reply.Move}
		result.Lines = []engine.Line{judgeLine(r.game, r.losing, line)}
	}
	return result
}
