package review

import (
	"context"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Verdict is an endgame table's word on a move, for the mover. It is stored with
// the line, so a review reads the same whichever tables a node has later.
type Verdict struct {
	Result endgame.Result `json:"result"`
	Caveat endgame.Caveat `json:"caveat,omitempty"`
	ByRule bool           `json:"byRule,omitempty"`
}

// ByTable reports whether the tables know both moves.
func (f Finding) ByTable() bool { return f.Best.Table != nil && f.Played.Table != nil }

func (f Finding) keepsResult() bool {
	return f.ByTable() && f.Played.Table.Result >= f.Best.Table.Result && !f.isTooSlow()
}

// isTooSlow reports whether a win that was sure to beat the move limit no longer is.
func (f Finding) isTooSlow() bool {
	return f.ByTable() &&
		*f.Best.Table == Verdict{Result: endgame.Win} &&
		*f.Played.Table == Verdict{Result: endgame.Win, Caveat: endgame.MoveLimit}
}

// endingCause names what a graded move did to the tables' result, if they know.
func (f Finding) endingCause() Cause {
	switch {
	case f.isTooSlow():
		return TooSlow
	case f.ByTable() && f.Best.Table.Result == endgame.Draw:
		return DrawToLoss
	case f.ByTable() && f.Played.Table.Result == endgame.Draw:
		return WinToDraw
	case f.ByTable():
		return WinToLoss
	case f.Played.Table != nil && f.Played.Table.Result == endgame.Draw:
		return EntersDraw
	default:
		return ""
	}
}

// caveat returns the rule that could make the difference between the moves none at all.
func (f Finding) caveat() endgame.Caveat {
	for _, verdict := range []*Verdict{f.Best.Table, f.Played.Table} {
		// Every result by rule has the move limit's caveat, but is still graded as sure.
		if verdict != nil && verdict.Caveat != endgame.NoCaveat && !verdict.ByRule {
			return verdict.Caveat
		}
	}
	return endgame.NoCaveat
}

func withAnswer(moves []xiangqi.Move, answer endgame.Answer) Line {
	score := tablebase.ScoreOf(answer)
	return Line{moves, score.Centipawns, score.Mate, &Verdict{answer.Result, answer.Caveat, answer.ByRule}}
}

// examineWith is examine for a node that has tables, which may be nil. Where they
// know a move, their word replaces the engine's.
func examineWith(ctx context.Context, e enginepool.Searcher, tables *tablebase.Folder, game *xiangqi.Game, move xiangqi.Move, nodes int64) (Finding, error) {
	if moves := tableMoves(tables, game); moves != nil {
		return lookUp(ctx, e, tables, game, moves, move, nodes)
	}
	finding, err := examine(ctx, e, game, move, nodes)
	if err != nil {
		return finding, err
	}
	return withCaptures(ctx, e, tables, game, finding, nodes)
}

// RetryWith is Retry for a node that has tables, which may be nil.
func RetryWith(ctx context.Context, e enginepool.Searcher, tables *tablebase.Folder, game *xiangqi.Game, best Line, move xiangqi.Move) (Finding, error) {
	if moves := tableMoves(tables, game); moves != nil && mayPlay(game, move) {
		return lookUp(ctx, e, tables, game, moves, move, DefaultNodes)
	}
	finding, err := Retry(ctx, e, game, best, move)
	if err != nil {
		return finding, err
	}
	return withCaptures(ctx, e, tables, game, finding, DefaultNodes)
}

// tableMoves returns nil if no table has the position.
func tableMoves(tables *tablebase.Folder, game *xiangqi.Game) []tablebase.Move {
	if tablebase.ClassOf(game.Position()).IsDead() {
		return nil
	}
	moves, _ := tables.Moves(game) // its only error is that there is no table
	return moves
}

// mayPlay lets a record go on past a verdict, as the engine does.
func mayPlay(game *xiangqi.Game, move xiangqi.Move) bool {
	if isOver(game) {
		return slices.Contains(game.Position().LegalMoves(), move)
	}
	return game.Validate(move) == nil
}

// lookUp judges a move of a position that is in a table.
func lookUp(ctx context.Context, e enginepool.Searcher, tables *tablebase.Folder, game *xiangqi.Game, moves []tablebase.Move, move xiangqi.Move, nodes int64) (_ Finding, err error) {
	best, played := moves[0], moves[slices.IndexFunc(moves, func(m tablebase.Move) bool { return m.Move == move })]
	isAsGood := played.Result == best.Result && played.Caveat == best.Caveat && played.Plies == best.Plies && !played.ByRule
	// A record that was played under other rules may have a move that these forbid.
	if isAsGood || !mayPlay(game, move) {
		line := withAnswer([]xiangqi.Move{move}, best.Answer)
		return Finding{Best: line, Played: line}, nil
	}
	finding := Finding{Best: withAnswer([]xiangqi.Move{best.Move}, best.Answer), Played: withAnswer([]xiangqi.Move{move}, played.Answer)}
	if finding.Grade() == "" {
		return finding, nil
	}
	e.Reset()
	if best.Result == endgame.Draw {
		if best, err = soundestDraw(ctx, e, game, moves, nodes); err != nil {
			return finding, err
		}
	}
	finding.Best = withAnswer(perfectLine(tables, game, best.Move), best.Answer)
	finding.Played.Moves = perfectLine(tables, game, move)
	return withWholeLines(ctx, e, game, finding, nodes)
}

// soundestDraw lets the engine choose, since to a table giving a piece away can be as good as any move.
func soundestDraw(ctx context.Context, e enginepool.Searcher, game *xiangqi.Game, moves []tablebase.Move, nodes int64) (tablebase.Move, error) {
	limits := engine.Limits{Nodes: nodes}
	for _, move := range moves {
		if move.Result == endgame.Draw {
			limits.Only = append(limits.Only, move.Move)
		}
	}
	line, err := search(ctx, e, game, limits)
	for _, move := range moves {
		if err == nil && move.Result == endgame.Draw && move.Move == line.Moves[0] {
			return move, nil
		}
	}
	return moves[0], err
}

// perfectLine follows a move with the tables' best play, for as long as one side is winning.
func perfectLine(tables *tablebase.Folder, game *xiangqi.Game, first xiangqi.Move) []xiangqi.Move {
	line, ahead := []xiangqi.Move{first}, game.Clone()
	for len(line) < longestLine && ahead.Replay(line[len(line)-1]) == nil && !isOver(ahead) {
		moves := tableMoves(tables, ahead)
		if moves == nil || moves[0].Result == endgame.Draw {
			break
		}
		line = append(line, moves[0].Move)
	}
	return line
}

// withCaptures corrects the lines that begin by capturing their way into a table.
func withCaptures(ctx context.Context, e enginepool.Searcher, tables *tablebase.Folder, game *xiangqi.Game, finding Finding, nodes int64) (Finding, error) {
	wasGraded := finding.Grade() != ""
	for _, line := range []*Line{&finding.Best, &finding.Played} {
		if answer, known := tables.Judge(game, line.Moves[0]); known {
			*line = withAnswer(line.Moves, answer)
		}
	}
	if wasGraded {
		return finding, nil
	}
	return withWholeLines(ctx, e, game, finding, nodes)
}
