package tournament

import (
	"context"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// What a notice of a round or a board can say. Each names a message.
const (
	noNotice        = ""
	roundStarted    = "started"
	boardPaired     = "paired"
	boardChallenged = "challenged"
	boardDropped    = "dropped"
	boardReported   = "reported"
	boardBye        = "bye"
)

// tell gives an event to an entrant who can hear it, and a notice if it has a Detail.
func (e *edit) tell(ctx context.Context, entrant *Entrant, event notify.Event) {
	event.Subject, event.At = e.ID, e.now
	switch {
	case entrant.StandIn || entrant.Gone:
	case event.Detail == noNotice:
		notify.Add(ctx, e.tx, event, entrant.User)
	default:
		notify.Tell(ctx, e.tx, event, entrant.User)
	}
}

// tellOfRound leaves the notice to the game, for those who now have one online.
func (e *edit) tellOfRound(ctx context.Context, first int) {
	online := map[int64]bool{}
	for _, board := range e.PendingBoards() {
		red, black := e.Entrant(board.Players[xiangqi.Red]), e.Entrant(board.Players[xiangqi.Black])
		if board.Round >= first && board.Online && red.Active && black.Active {
			online[red.ID], online[black.ID] = true, true
		}
	}
	for _, entrant := range e.Entrants {
		event := notify.Event{Kind: notify.TournamentRound, Detail: roundStarted}
		if online[entrant.ID] {
			event.Detail = noNotice
		}
		if entrant.Active {
			e.tell(ctx, entrant, event)
		}
	}
}

func (e *edit) tellOfBoard(ctx context.Context, board *Board, side xiangqi.Color, news string) {
	opponent := e.Entrant(board.Players[side.Other()])
	e.tell(ctx, e.Entrant(board.Players[side]), notify.Event{Kind: notify.TournamentBoard, Other: opponent.User, Detail: news})
}

func (e *edit) tellOfNewBoard(ctx context.Context, board *Board) {
	news := boardPaired
	switch {
	case board.Challenger != 0 && (e.Time.Live() || !board.Online):
		news = boardChallenged
	case board.Online:
		news = noNotice // its game starts at once, and says so
	}
	for _, side := range game.Sides {
		e.tellOfBoard(ctx, board, side, news)
	}
}

// tellOfReport asks the opponent to confirm a result, unless this is their own again.
func (e *edit) tellOfReport(ctx context.Context, board *Board, reporter xiangqi.Color, result Result) {
	news := boardReported
	if result == Pending || result == board.Reports[reporter.Other()] {
		news = noNotice
	}
	e.tellOfBoard(ctx, board, reporter.Other(), news)
}

func (e *edit) tellOfBye(ctx context.Context, entrant *Entrant, round int) {
	event := notify.Event{Kind: notify.TournamentBoard, Detail: boardBye}
	if round > e.StartedRounds() {
		event.Detail = noNotice // a draft may still change
	}
	e.tell(ctx, entrant, event)
}

// retractNoticesOf stops calling the players to a board that has its result.
func (e *edit) retractNoticesOf(ctx context.Context, board *Board) error {
	if board.Result != Pending {
		return nil
	}
	red, black := e.Entrant(board.Players[xiangqi.Red]), e.Entrant(board.Players[xiangqi.Black])
	return retractNotices(ctx, e.tx, e.ID, e.now, red, black)
}

func retractNotices(ctx context.Context, tx *store.Tx, id string, now time.Time, entrants ...*Entrant) error {
	var users []int64
	for _, entrant := range entrants {
		if !entrant.StandIn {
			users = append(users, entrant.User)
		}
	}
	return notify.Retract(ctx, tx, id, []notify.Kind{notify.TournamentRound, notify.TournamentBoard}, now, users...)
}
