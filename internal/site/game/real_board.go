package game

import (
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// NewRealBoardResult returns a finished game that two people played on a real
// board. The moves may be all of them, the first few or none. On rated terms, a
// game that is not between two members AwaitsMembers instead.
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
	if state.Rated && !BothMembers(seats) {
		state.Rated, state.AwaitsMembers = false, true
	}
	state.Moves = slices.Clone(moves)
	board, err := state.Replay()
	if err != nil {
		return nil, err
	}
	state.end(result, realBoardReason(board, result), now)
	return state, nil
}

// realBoardReason is the board's own if the moves lead to the result.
func realBoardReason(board *xiangqi.Game, result xiangqi.Result) xiangqi.Reason {
	if verdict := board.Verdict(); verdict.Result == result {
		return verdict.Reason
	}
	return ByReport
}

// RateBetweenMembers makes a game that AwaitsMembers rated, if it now has two.
func (g *Game) RateBetweenMembers(now time.Time) error {
	if g.AwaitsMembers && BothMembers(g.Seats) {
		g.Rated, g.AwaitsMembers = true, false
		g.changed(now)
	}
	return nil
}
