package tournament

import (
	"context"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// LadderReach is how many steps apart a challenger and their opponent may be.
const LadderReach = 3

// Challenges tells, for one player on a ladder, why each opponent cannot be
// challenged now. The function returns nil for one who can.
//
// A player has at most one game that they asked for and one that they were asked for.
func (s *Snapshot) Challenges(challenger *Entrant, now time.Time) func(opponent *Entrant) error {
	steps := map[int64]int{}
	for _, standing := range s.Standings() {
		steps[standing.Entrant.ID] = standing.Step
	}
	asking, asked, recent := map[int64]bool{}, map[int64]bool{}, map[int64]error{}
	since := now.AddDate(0, 0, -s.RematchDays)
	for _, board := range s.Boards {
		if side, challenged := board.SideOf(board.Challenger); challenged && board.Result == Pending {
			asking[board.Challenger], asked[board.Players[side.Other()]] = true, true
		}
		side, seated := board.SideOf(challenger.ID)
		switch opponent := board.Players[side.Other()]; {
		case seated && board.Result == Pending:
			recent[opponent] = ErrBusy
		case seated && board.Result != Cancelled && board.EndedAt.After(since) && recent[opponent] == nil:
			recent[opponent] = ErrTooSoon
		}
	}
	hasChoice := s.hasUnblockedInReach(challenger, steps)
	return func(opponent *Entrant) error {
		gap := steps[challenger.ID] - steps[opponent.ID]
		switch {
		case s.Format != Ladder:
			return ErrWrongFormat
		case s.Status == Finished:
			return ErrFinished
		case s.Status != Running:
			return ErrNotRunning
		case challenger.ID == opponent.ID:
			return ErrSamePlayer
		case !challenger.Active || !opponent.Active:
			return ErrNotPlaying
		case max(gap, -gap) > LadderReach:
			return ErrOutOfReach
		case s.blocks[challenger.ID][opponent.ID] && hasChoice:
			return ErrBlocked
		case asking[challenger.ID] || asked[opponent.ID]:
			return ErrBusy
		default:
			return recent[opponent.ID]
		}
	}
}

// Challenge makes a ladder's board between the user and another entrant. A
// turn-based game starts at once, and a live one when the opponent accepts.
func (s *Service) Challenge(ctx context.Context, by *store.User, id string, opponentID int64) error {
	return s.change(ctx, id, func(e *edit) error {
		challenger := e.EntrantOf(by)
		if challenger == nil {
			return ErrNotPlaying
		}
		opponent, err := e.entrant(opponentID)
		if err != nil {
			return err
		}
		for _, board := range e.BoardsOf(opponent.ID) {
			if board.Result == Pending && board.Challenger == challenger.ID {
				return nil // a second tap
			}
		}
		if err := e.Challenges(challenger, e.now)(opponent); err != nil {
			return err
		}
		board := e.newEvenBoard(0, challenger, opponent)
		board.Challenger = challenger.ID
		return e.addBoard(ctx, board)
	})
}

// Accept starts the live game to which the user was challenged.
func (s *Service) Accept(ctx context.Context, by *store.User, id string, boardID int64) error {
	return s.change(ctx, id, func(e *edit) error {
		board, side, err := e.ownBoard(by, boardID)
		switch {
		case err != nil:
			return err
		case board.Challenger == 0 || board.Challenger == board.Players[side]:
			return ErrNotYours
		case !board.Online || board.Game != "" || board.Result != Pending:
			return nil
		case e.Status == Finished:
			return ErrFinished
		}
		red, black := e.Entrant(board.Players[xiangqi.Red]), e.Entrant(board.Players[xiangqi.Black])
		if !red.Active || !black.Active {
			return ErrNotPlaying
		}
		elsewhere, err := s.inLiveGames(ctx, e.tx, []int64{red.User, black.User})
		if err != nil {
			return err
		}
		if len(elsewhere) > 0 {
			return ErrBusy
		}
		return e.launch(ctx, board)
	})
}

// Decline drops a challenge whose game has not begun, for either of its players.
func (s *Service) Decline(ctx context.Context, by *store.User, id string, boardID int64) error {
	return s.change(ctx, id, func(e *edit) error {
		board, side, err := e.ownBoard(by, boardID)
		switch {
		case err != nil:
			return err
		case board.Challenger == 0:
			return ErrNotInCharge
		case !board.Declinable():
			return ErrHasResults
		}
		e.tellOfBoard(ctx, board, side.Other(), boardDropped)
		return e.deleteBoard(ctx, board)
	})
}

// Declinable reports whether the board is a challenge with no game, result or report.
func (b *Board) Declinable() bool {
	return b.Challenger != 0 && b.Game == "" && b.Result == Pending && b.Reports == [2]Result{}
}

func (e *edit) dropChallenges(ctx context.Context, entrant *Entrant) error {
	for _, board := range e.BoardsOf(entrant.ID) {
		if board.Declinable() {
			if err := e.deleteBoard(ctx, board); err != nil {
				return err
			}
		}
	}
	return nil
}
