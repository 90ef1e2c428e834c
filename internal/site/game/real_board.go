package game

import (
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// NewRealBoardResult returns a finished game that two people played on a real
// board. The moves may be all of them, the first few or none. The reason is the
// board's own if the moves lead to that result, and otherwise ByAdjudication.
func NewRealBoardResult(id string, terms Terms, seats [2]Seat, moves []xiangqi.Move, result xiangqi.Result, now time.Time) (*State, error) {
	if _, won := result.Winner(); !won && result != xiangqi.Draw {
		return nil, ErrBadTerms
	}
	terms.RealBoard = true
	state, err := newState(id, terms, seats, now)
	if err != nil {
		return nil, err
	}
	if state.Status() == Waiting {
		return nil, ErrWaiting
	}
	state.Moves = slices.Clone(moves)
	board, err := state.Replay()
	if err != nil {
		return nil, err
	}
	reason := ByAdjudication
	if verdict := board.Verdict(); verdict.Result == result {
		reason = verdict.Reason
	}
	state.end(result, reason, now)
	return state, nil
}
