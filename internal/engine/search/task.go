package search

import (
	"github.com/chuhe-xiangqi/chuhe/internal/rules/arbiter"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// NewTask returns a task, with no limits yet, to choose among some legal moves
// in a game's current position.
func NewTask(game *xiangqi.Game, moves []xiangqi.Move) Task {
	rules := game.Rules()
	task := Task{Rules: arbiter.RuleSetNamed(string(rules.Set)), MoveLimit: rules.MoveLimit}
	p, start := &task.Position, game.Start().Setup()
	for s, piece := range start.Board {
		if piece != xiangqi.NoPiece {
			p.Put(board.Piece(piece), board.Square(s))
		}
	}
	if start.Turn == xiangqi.Black {
		p.Pass()
	}
	task.History = append(make(arbiter.History, 0, game.Ply()+1), task.Rules.Begin(p, start.QuietPlies))
	for _, m := range game.Moves() {
		task.History.Make(p, pack(m), p.GivesCheck(pack(m)))
	}
	for _, m := range moves {
		task.Moves = append(task.Moves, pack(m))
	}
	return task
}

func pack(m xiangqi.Move) board.Move { return board.NewMove(board.Square(m.From), board.Square(m.To)) }
