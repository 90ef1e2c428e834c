package search

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// tableWin, less the plies, scores a win that a table knows and that has no distance.
const tableWin = (decisive + leastRuleWin) / 2

// tableScore is the score of a table's answer at some plies from the root.
func tableScore(answer endgame.Answer, ply int) int {
	switch {
	case answer.ByRule:
		return int(answer.Result) * (tableWin - ply)
	case answer.Caveat == endgame.MoveLimit:
		return int(answer.Result) // a draw, unless the loser slips
	default:
		return int(answer.Result) * (Mate - ply - answer.Plies)
	}
}

// probeTables scores a node just after a capture, which is the only way into a table.
func (w *worker) probeTables(ply int) (score int, known bool) {
	if w.Tables == nil || !w.Tables.Covers(&w.position) {
		return 0, false
	}
	w.nextPoll = w.nodes // reading a file takes as long as many nodes
	answer, err := w.Tables.Probe(&w.position, endgame.Counter{Limit: w.MoveLimit})
	return tableScore(answer, ply), err == nil
}

// consultTables answers from the tables if the root is in one. A drawn root
// keeps the drawing moves for the search, which looks for the most testing one
// and keeps clear of a forbidden chase. The other moves' lines are settled.
func (j *job) consultTables() {
	if j.Tables == nil || !j.Tables.Covers(&j.Position) {
		return
	}
	moves, err := j.Tables.Moves(j.State)
	if err != nil {
		return
	}
	moves = slices.DeleteFunc(moves, func(m endgame.Move) bool { return !slices.Contains(j.Moves, m.Move) })
	j.Moves, j.rootIsKnown = nil, true
	// On the last ply before the limit, the tables' order keeps a win in case the game goes on.
	isLastPly := int(j.History.Last().Counted)+1 == j.MoveLimit
	for _, m := range moves {
		switch {
		case m.Result == endgame.Draw && moves[0].Result == endgame.Draw && !isLastPly:
			j.Moves = append(j.Moves, m.Move)
		case len(j.Moves)+len(j.settled) < max(j.Lines, 1):
			line := j.tableLine(m)
			depth := min(len(line), MaxDepth)
			j.settled = append(j.settled, Line{Depth: depth, SelDepth: depth, Score: tableScore(m.Answer, 0), Moves: line})
		}
	}
}

// tableLine follows a move with the best play to a mate, as far as there is time.
func (j *job) tableLine(first endgame.Move) []board.Move {
	line, s := []board.Move{first.Move}, j.State
	s.History = slices.Clone(s.History)
	for len(line) < first.Plies && j.ctx.Err() == nil && (j.Time == 0 || j.timeUsed() < j.Time/8) {
		s.Make(line[len(line)-1])
		moves, err := j.Tables.Moves(s)
		if err != nil || len(moves) == 0 || moves[0].Result == endgame.Draw {
			break
		}
		line = append(line, moves[0].Move)
	}
	return line
}

// withTableResults corrects the search's lines by what the tables know of the root.
func (j *job) withTableResults(lines []Line) []Line {
	if !j.rootIsKnown {
		return lines
	}
	for i := range lines {
		if !IsRuleResult(lines[i].Score) {
			lines[i].Score = 0
		}
	}
	return append(lines, j.settled...)
}
