package tournament

import (
	"context"
	"errors"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/play"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// SetResult enters, corrects or, with Pending, clears a board's result, at any time
// after its start. The board's game and the ratings follow. Later pairings stay.
func (s *Service) SetResult(ctx context.Context, by *store.User, id string, boardID int64, result Result) error {
	return s.manage(ctx, by, id, func(e *edit) error {
		board, err := e.startedBoard(boardID)
		switch {
		case err != nil:
			return err
		case result != Pending && !slices.Contains(Results(), result), result == Cancelled && e.Format.InRounds():
			return ErrBadResult
		case result == Pending && board.Result != Pending && e.Format == Arena && e.busy(board):
			return ErrBusy
		case result == board.Result && !result.Played():
			return nil
		default:
			return e.decide(ctx, board, result)
		}
	})
}

// busy reports whether one of a finished board's players is at another.
func (s *Snapshot) busy(board *Board) bool {
	playing := s.playing()
	return playing[board.Players[xiangqi.Red]] || playing[board.Players[xiangqi.Black]]
}

func (e *edit) startedBoard(id int64) (*Board, error) {
	board, err := e.board(id)
	if err == nil && board.Round > e.StartedRounds() {
		return nil, ErrNotRunning
	}
	return board, err
}

// Report is a player's word on how their game on a real board ended. The result
// stands once the opponent reports the same. Pending takes a report back.
func (s *Service) Report(ctx context.Context, by *store.User, id string, boardID int64, result Result) error {
	return s.change(ctx, id, func(e *edit) error {
		board, side, err := e.ownBoard(by, boardID)
		switch {
		case err != nil:
			return err
		case result != Pending && !result.Played():
			return ErrBadResult
		case board.Result != Pending && board.Result == result:
			return nil
		case board.Result != Pending:
			return ErrHasResults
		case board.Online:
			return ErrOnlineBoard
		}
		if board.Reports[side] != result {
			e.tellOfReport(ctx, board, side, result)
		}
		if result != Pending && board.Reports[side.Other()] == result {
			return e.decide(ctx, board, result)
		}
		board.Reports[side] = result
		return updateBoard(ctx, e.tx, e.Version, board)
	})
}

func (e *edit) ownBoard(by *store.User, id int64) (board *Board, side xiangqi.Color, err error) {
	if board, err = e.startedBoard(id); err != nil {
		return nil, side, err
	}
	if entrant := e.EntrantOf(by); entrant != nil {
		if side, seated := board.SideOf(entrant.ID); seated {
			return board, side, nil
		}
	}
	return nil, side, ErrNotYours
}

// decide gives a board a result, and brings its game into line.
func (e *edit) decide(ctx context.Context, board *Board, result Result) (err error) {
	if err := excuseNoShow(ctx, e.tx, board, result); err != nil {
		return err
	}
	if err := e.retractNoticesOf(ctx, board); err != nil {
		return err
	}
	board.end(result, e.now)
	switch {
	case board.Game != "":
		err = e.overrule(ctx, board)
	case result.Played():
		board.Online = false
		board.Game, err = e.games.EnterResult(ctx, e.tx, play.RealBoardResult{
			Terms:  e.terms(board.Round),
			Red:    e.Entrant(board.Players[xiangqi.Red]).User,
			Black:  e.Entrant(board.Players[xiangqi.Black]).User,
			Result: result.OfGame(),
		})
	}
	if err != nil {
		return err
	}
	return updateBoard(ctx, e.tx, e.Version, board)
}

func (e *edit) overrule(ctx context.Context, board *Board) error {
	state, err := store.FindGame(ctx, e.tx, board.Game)
	if err != nil {
		return err
	}
	board.Plies = len(state.Moves)
	// While the board names no game, the game's hook leaves it alone.
	if err := e.exec(ctx, `UPDATE tournament_boards SET game_id = '' WHERE id = ?`, board.ID); err != nil {
		return err
	}
	return e.games.Overrule(ctx, e.tx, board.Game, board.Result.OfGame())
}

// recordImported makes the games of an entrant's imported results.
func (e *edit) recordImported(ctx context.Context, entrant *Entrant) error {
	for _, board := range e.BoardsOf(entrant.ID) {
		if board.Game == "" && board.Result.Played() {
			if err := e.decide(ctx, new(*board), board.Result); err != nil {
				return err
			}
		}
	}
	return nil
}

// GameResult is the hook for a game that ends or is corrected. It reads only the
// one board, unless that was the last of its round, because an arena has many
// results a second.
func (s *Service) GameResult(ctx context.Context, tx *store.Tx, before, state *game.State) error {
	if state.Event == "" || before.Over() && resultOf(before) == resultOf(state) {
		return nil
	}
	version, err := lockEvent(ctx, tx, state.Event)
	var board *Board
	if err == nil {
		board, err = scanBoard(tx.QueryRow(ctx, selectBoards+`WHERE game_id = ?`, state.ID))
	}
	if errors.Is(err, store.ErrNotFound) {
		return nil // the event itself is making the change, or has let the game go
	}
	if err != nil {
		return err
	}
	result := resultOf(state)
	if result == Pending && board.Round == 0 {
		result = Cancelled // or its players would wait for ever
	}
	if err := excuseNoShow(ctx, tx, board, result); err != nil {
		return err
	}
	board.end(result, state.EndedAt)
	board.Plies = len(state.Moves)
	if err := updateBoard(ctx, tx, version, board); err != nil {
		return err
	}
	if winner, _ := result.winner(); state.Reason == game.ByNoShow {
		if err := withdrawNoShow(ctx, tx, board.Players[winner.Other()]); err != nil {
			return err
		}
	}
	if board.Round == 0 {
		return nil
	}
	var othersPending bool
	err = tx.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM tournament_boards
		WHERE tournament_id = ? AND result = '' AND id <> ?)`, state.Event, board.ID).Scan(&othersPending)
	if err != nil || othersPending {
		return err
	}
	return s.changeIn(ctx, tx, state.Event, func(*edit) error { return nil })
}
