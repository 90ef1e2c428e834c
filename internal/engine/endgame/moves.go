package endgame

import (
	"cmp"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/retrograde"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/state"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/arbiter"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/cxa"
)

// Move is a legal move with its answer for the side that plays it. Its plies include the move.
type Move struct {
	Move board.Move
	Answer
}

// Moves answers for each legal move, best first. A side that always plays the
// first gets the best result that the move limit allows, and mates as soon as
// it can. A move that ends the game by repetition or by the move limit has the
// rules' result.
func (t *Tables) Moves(s state.State) ([]Move, error) {
	s.History = slices.Clip(s.History) // so that the caller's is not written to
	var sets board.MoveSets
	s.Position.Generate(&sets)
	var moves []Move
	for _, m := range sets.Append(nil) {
		s.Make(m)
		answer, err := t.AnswerLastMove(&s)
		s.Unmake()
		if err != nil {
			return nil, err
		}
		moves = append(moves, Move{m, answer})
	}
	slices.SortStableFunc(moves, func(a, b Move) int {
		return cmp.Or(cmp.Compare(b.standing(), a.standing()), cmp.Compare(b.toMate, a.toMate))
	})
	if len(moves) > 0 && isCircling(&s, moves[0].Answer) {
		slices.SortStableFunc(moves, func(a, b Move) int {
			return cmp.Or(cmp.Compare(b.standing(), a.standing()), cmp.Compare(b.toCapture, a.toCapture))
		})
	}
	return moves, nil
}

// AnswerLastMove answers for the side that has just moved.
func (t *Tables) AnswerLastMove(s *state.State) (Answer, error) {
	if answer, over := repetitionsAnswer(s); over {
		return answer, nil
	}
	after, err := t.Probe(&s.Position, CounterOf(s))
	if err != nil {
		return Answer{}, err
	}
	toCapture, err := t.value(&s.Position, retrograde.ToCapture)
	if err != nil {
		return Answer{}, err
	}
	captured := s.History.Last().Captured
	answer := answerOf(valueOfMove(after.toMate, captured, retrograde.ToMate))
	if isMate := answer.Plies == 1; !isMate && hasJustReachedLimit(s) {
		// The value still orders such moves, for an opponent who plays on.
		return Answer{Result: Draw, toMate: answer.toMate}, nil
	}
	answer.toCapture = valueOfMove(toCapture, captured, retrograde.ToCapture)
	answer.Caveat, answer.inTime = after.Caveat, after.inTime
	return answer, nil
}

// hasJustReachedLimit is false for a game that is being played on past its limit.
func hasJustReachedLimit(s *state.State) bool {
	before, now := s.History[len(s.History)-2], s.History.Last()
	return int(before.Counted) < s.MoveLimit && int(now.Counted) >= s.MoveLimit
}

// valueOfMove turns the value of the position after a move into the move's own.
func valueOfMove(after retrograde.Value, captured board.Piece, measure retrograde.Measure) retrograde.Value {
	if captured == board.NoPiece {
		return after.Before()
	}
	return after.BeforeCapture(measure)
}

// repetitionsAnswer answers for the last move if it completes a repetition, or the rules refuse it.
func repetitionsAnswer(s *state.State) (answer Answer, over bool) {
	if s.History.Previous(len(s.History)-1) < 0 {
		return Answer{}, false
	}
	ruling, over := s.Rules.Completed(s.History, &s.Position, new(cxa.Memo))
	if !over {
		ruling = s.Rules.Forbidden(s.History, &s.Position)
	}
	switch {
	case ruling.Offence == arbiter.Harmless:
		return Answer{}, over
	case ruling.Offender == s.Position.Turn():
		return Answer{Result: Win, ByRule: true, toMate: retrograde.Win(0), toCapture: retrograde.Win(0)}, true
	default:
		return Answer{Result: Loss, ByRule: true, toMate: retrograde.Loss(0), toCapture: retrograde.Loss(0)}, true
	}
}

// standing ranks results by how likely they are to survive the move limit.
func (a Answer) standing() int {
	switch {
	case a.Caveat != MoveLimit:
		return 4 * int(a.Result)
	case a.inTime:
		return 3 * int(a.Result)
	case a.ByRule:
		return 2 * int(a.Result)
	default:
		return int(a.Result)
	}
}

// isCircling reports whether the winner has repeated a position while the move
// limit may rule out steps of the quickest mate. Heading for the next capture
// from then on never brings a position back a third time.
func isCircling(s *state.State, best Answer) bool {
	last, now := s.History.Last(), len(s.History)-1
	if best.Result != Win || !best.inTime || s.MoveLimit < 1 || int(last.Counted)+best.Plies <= s.MoveLimit {
		return false
	}
	for i := now - int(last.Reversible); i <= now; i++ {
		if s.History.Previous(i) >= 0 {
			return true
		}
	}
	return false
}
