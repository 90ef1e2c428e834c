package tablebase

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/state"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Judge answers for a legal move that stays in a table, or captures its way into one.
func (f *Folder) Judge(game *xiangqi.Game, move xiangqi.Move) (_ endgame.Answer, known bool) {
	after, err := game.Position().Play(move)
	if err != nil || !f.hasFile(ClassOf(after)) && !f.hasFile(ClassOf(game.Position())) {
		return endgame.Answer{}, false
	}
	now := state.Of(game)
	now.Make(state.Pack(move))
	answer, err := f.tables.AnswerLastMove(&now)
	return answer, err == nil
}

func (f *Folder) hasFile(class material.Class) bool {
	return f.IsOn() && !class.IsDead() && f.tables.Has(class)
}

// sureWin is beyond the 29,000 centipawns from which a score is a forced win.
const sureWin = 29_500

// ScoreOf puts an answer on the engine's scale. As in the engine's own search, a
// mate that may come too late for the move limit is a single centipawn.
func ScoreOf(answer endgame.Answer) engine.Score {
	sign := int(answer.Result)
	switch {
	case answer.ByRule:
		return engine.Score{Centipawns: sign * sureWin}
	case answer.Result == endgame.Draw, answer.Caveat == endgame.MoveLimit:
		return engine.Score{Centipawns: sign}
	default:
		return engine.Score{Centipawns: sign * sureWin, Mate: sign * answer.MovesToMate()}
	}
}

// ClassesOf returns the class of a game's start, and of the position after each move.
func ClassesOf(game *xiangqi.Game) []material.Class {
	position := game.Start()
	classes := []material.Class{ClassOf(position)}
	for _, move := range game.Moves() {
		class, captures := classes[len(classes)-1], position.At(move.To) != xiangqi.NoPiece
		position, _ = position.Play(move) // a move of the game
		if captures {
			class = ClassOf(position)
		}
		classes = append(classes, class)
	}
	return classes
}

// WantFor is Want for each position of a game. It returns the status of the whole
// standard set, or Missing if the game never comes into it.
func (s *Service) WantFor(game *xiangqi.Game) Status {
	reached := slices.DeleteFunc(slices.Compact(ClassesOf(game)), func(c material.Class) bool { return !s.IsStandard(c) })
	if len(reached) == 0 {
		return Status{State: Missing}
	}
	for _, class := range reached {
		s.await(class)
	}
	return s.StandardStatus()
}

// Offers reports whether a class has a table, or would get one by being wanted.
func (s *Service) Offers(class material.Class) bool {
	if s.IsStandard(class) {
		return s.Status(class).State != Failed
	}
	return !class.IsDead() && s.Has(class)
}
