// Package state turns a game into the unchecked form that the search and the endgame tables work on.
package state

import (
	"github.com/chuhe-xiangqi/chuhe/internal/rules/arbiter"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// State is a position with everything that bears on its result.
type State struct {
	Position board.Position
	History  arbiter.History
	Rules    arbiter.RuleSet
	// MoveLimit is the number of counted plies that draws; below 1 there is none.
	MoveLimit int
}

// Of returns the state after a game's last move.
func Of(game *xiangqi.Game) State {
	rules := game.Rules()
	s := State{Rules: arbiter.RuleSetNamed(string(rules.Set)), MoveLimit: rules.MoveLimit}
	start := game.Start().Setup()
	for point, piece := range start.Board {
		if piece != xiangqi.NoPiece {
			s.Position.Put(board.Piece(piece), board.Square(point))
		}
	}
	if start.Turn == xiangqi.Black {
		s.Position.Pass()
	}
	s.History = append(make(arbiter.History, 0, game.Ply()+1), s.Rules.Begin(&s.Position, start.QuietPlies))
	for _, m := range game.Moves() {
		s.Make(Pack(m))
	}
	return s
}

// Make plays a legal move.
func (s *State) Make(m board.Move) { s.History.Make(&s.Position, m, s.Position.GivesCheck(m)) }

// Unmake takes the last move back.
func (s *State) Unmake() { s.History.Unmake(&s.Position) }

// Pack returns a move's unchecked form.
func Pack(m xiangqi.Move) board.Move { return board.NewMove(board.Square(m.From), board.Square(m.To)) }

// Unpack is the reverse of Pack.
func Unpack(m board.Move) xiangqi.Move {
	return xiangqi.Move{From: xiangqi.Square(m.From()), To: xiangqi.Square(m.To())}
}
