package exercise

import (
	"context"
	"fmt"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// none is the zero Move, which in a line is a pass.
var none xiangqi.Move

// State is an item after some moves.
type State struct {
	// Game has the position, and its history back to the start or the last pass.
	Game *xiangqi.Game

	// Line alternates the learner's moves with the replies, and leaves out the
	// item's Lead. A pass is the zero Move.
	Line []xiangqi.Move
}

// Own returns the learner's moves.
func (s State) Own() []xiangqi.Move {
	var own []xiangqi.Move
	for i := 0; i < len(s.Line); i += 2 {
		own = append(own, s.Line[i])
	}
	return own
}

// After returns the state that the moves lead to, and leaves s as it is.
func (s State) After(moves ...xiangqi.Move) (State, error) {
	next := State{Game: s.Game.Clone(), Line: slices.Concat(s.Line, moves)}
	for _, move := range moves {
		if move == none {
			passed, err := Pass(next.Game.Position())
			if err != nil {
				return s, err
			}
			next.Game = xiangqi.NewGame(passed, s.Game.Rules())
		} else if err := next.Game.Replay(move); err != nil {
			return s, err
		}
	}
	return next, nil
}

// Pass gives the move to the other side. It fails for a side that is in check.
func Pass(position xiangqi.Position) (xiangqi.Position, error) {
	setup := position.Setup()
	setup.Turn = setup.Turn.Other()
	return setup.Position()
}

// Begin returns the state in which the learner first moves.
func (item Item) Begin() (State, error) {
	state, err := State{Game: xiangqi.NewGame(item.Start, item.Rules)}.After(item.Lead...)
	return State{Game: state.Game}, err
}

func (item Item) isGame() bool { return item.Kind == Win || item.Kind == Hold }

// Legal returns the moves that the learner may try.
func (item Item) Legal(state State) []xiangqi.Move {
	if item.Kind == Read {
		return nil
	}
	position := state.Game.Position()
	return slices.DeleteFunc(position.LegalMoves(), func(move xiangqi.Move) bool {
		return item.validate(state, move) != nil
	})
}

func (item Item) validate(state State, move xiangqi.Move) error {
	position := state.Game.Position()
	if _, err := position.Play(move); err != nil {
		return err
	}
	if item.Only != 0 && position.At(move.From).Kind() != item.Only {
		return ErrOtherPiece
	}
	if item.isGame() {
		return state.Game.Validate(move)
	}
	return nil
}

// Try judges a move of the learner. The state that it returns has the move and
// any reply, even after a slip.
func (item Item) Try(ctx context.Context, state State, move xiangqi.Move) (Response, State, error) {
	if err := item.validate(state, move); err != nil {
		return Response{}, state, err
	}
	learner := state.Game.Position().Turn()
	next, err := state.After(move)
	if err != nil {
		return Response{}, state, err
	}
	if status := item.byResult(next, learner); status != Playing {
		return Response{Status: status}, next, nil
	}
	response, err := item.Judge.Respond(ctx, state, move)
	if err != nil || response.Status != Playing && response.Reply == none {
		return response, next, err
	}
	if next, err = next.After(response.Reply); err != nil {
		// Not wrapped, or it would be explained as the learner's own illegal move.
		return response, state, fmt.Errorf("the judge's reply to %v is impossible: %v", move, err)
	}
	if status := item.byResult(next, learner); status != Playing && response.Status == Playing {
		response = Response{Status: status, Reply: response.Reply}
	}
	return response, next, nil
}

// byResult returns Playing unless the game of a Win or a Hold has ended.
func (item Item) byResult(state State, learner xiangqi.Color) Status {
	if !item.isGame() {
		return Playing
	}
	switch result := state.Game.Verdict().Result; {
	case result == xiangqi.Ongoing:
		return Playing
	case result == xiangqi.WinFor(learner), result == xiangqi.Draw && item.Kind == Hold:
		return Solved
	default:
		return Slipped
	}
}
