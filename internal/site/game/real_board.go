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

// TakesScoreSheet reports whether moves may be written into the game afterwards.
func (s *State) TakesScoreSheet() bool { return s.RealBoard && s.Status() == Finished }

// RecordMoves replaces the moves of a game from a real board. They may stop
// early, and may go on past a repetition, which was for the arbiter to judge. But
// they may not end in a mate that contradicts the result.
func (g *Game) RecordMoves(moves []xiangqi.Move, now time.Time) error {
	if !g.TakesScoreSheet() {
		return ErrMovesFixed
	}
	if slices.Equal(moves, g.Moves) {
		return nil
	}
	state := g.State
	state.Moves = slices.Clone(moves)
	board, err := state.Replay()
	if err != nil {
		return err
	}
	if last := board.Position(); len(last.LegalMoves()) == 0 && g.Result != xiangqi.WinFor(last.Turn().Other()) {
		return ErrContradictsResult
	}
	state.end(g.Result, realBoardReason(board, g.Result), now)
	g.State, g.board = state, board
	return g.findPositions()
}
