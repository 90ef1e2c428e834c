package learn

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// collectStars is met when one kind of piece has landed on every star, which
// takes a capture where a star lies on a black piece.
type collectStars struct{ kind xiangqi.Kind }

func (g collectStars) allows(kind xiangqi.Kind) bool { return kind == g.kind }

// respond lets Black pass, unless its general must step out of check.
func (g collectStars) respond(state State, reached xiangqi.Square) State {
	state.Stars = slices.DeleteFunc(slices.Clone(state.Stars), func(star xiangqi.Square) bool {
		return star == reached
	})
	if len(state.Stars) == 0 {
		state.Status = Solved
		return state
	}
	if passed, ok := withTurn(state.Position, xiangqi.Red); ok {
		state.Position = passed
		return state
	}
	for _, reply := range state.Position.LegalMoves() {
		if state.Position.At(reply.From).Kind() == xiangqi.General {
			return state.after(reply)
		}
	}
	state.Status = Missed
	return state
}

// escapeCheck is met by any legal move, since only an escape is legal in check.
type escapeCheck struct{}

func (escapeCheck) allows(xiangqi.Kind) bool { return true }

func (escapeCheck) respond(state State, _ xiangqi.Square) State {
	state.Status = Solved
	return state
}

// winWithin is met when Black is left without a move in time.
type winWithin struct{ moves int }

func (winWithin) allows(xiangqi.Kind) bool { return true }

// respond plays a defence if Black has one, which shows the learner the flaw.
func (g winWithin) respond(state State, _ xiangqi.Square) State {
	replies := state.Position.LegalMoves()
	if len(replies) == 0 {
		state.Status = Solved
		return state
	}
	if defence, found := findDefence(state.Position, g.moves-state.Played); found {
		state.Status = Missed
		return state.after(defence)
	}
	return state.after(replies[0])
}

// findDefence returns a move after which the opponent cannot force a win within
// the given number of moves.
func findDefence(position xiangqi.Position, moves int) (xiangqi.Move, bool) {
	for _, defence := range position.LegalMoves() {
		if !forcesWin(must(position.Play(defence)), moves) {
			return defence, true
		}
	}
	return xiangqi.Move{}, false
}

func forcesWin(position xiangqi.Position, moves int) bool {
	return moves > 0 && slices.ContainsFunc(position.LegalMoves(), func(move xiangqi.Move) bool {
		_, defended := findDefence(must(position.Play(move)), moves-1)
		return !defended
	})
}

func (s State) after(reply xiangqi.Move) State {
	s.Position, s.Reply = must(s.Position.Play(reply)), reply
	return s
}
