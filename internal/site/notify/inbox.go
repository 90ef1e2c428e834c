package notify

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Notice is an unread item of an inbox. Its names are those of today.
type Notice struct {
	ID int64 // among its user's notices; a later one has a higher ID
	Event
	Times int // how many lines of chat it stands for

	OtherName      string // empty for a guest
	TournamentName string
	Round          int              // of a tournament's game, or 0
	Clock          game.TimeControl // of the game, or of a challenge that is open
}

// selectNotices takes a user. An offer can lapse with a move of a live game, which
// has no transaction in which to drop its notice, so the game itself is asked.
const selectNotices = `SELECT n.number, n.kind, n.subject, n.happened_at, n.other_id, n.detail, n.times,
	COALESCE(NULLIF(o.name, ''), e.name, ''), COALESCE(t.name, ''), COALESCE(g.event_round, 0),
	COALESCE(g.clock_initial, s.clock_initial, 0), COALESCE(g.clock_increment, s.clock_increment, 0),
	COALESCE(g.clock_move_limit, s.clock_move_limit, 0), COALESCE(g.clock_days, s.clock_days, 0)
	FROM inbox n LEFT JOIN users o ON o.id = n.other_id
	LEFT JOIN games g ON g.id = n.subject
	LEFT JOIN seeks s ON s.id = n.subject
	LEFT JOIN tournaments t ON t.id = COALESCE(g.event_id, n.subject)
	LEFT JOIN tournament_entrants e ON e.tournament_id = t.id AND e.user_id = n.other_id
	WHERE n.user_id = ? AND n.detail = CASE n.kind
		WHEN 'game-draw-offer' THEN g.draw_offer
		WHEN 'game-takeback-offer' THEN g.takeback_offer
		WHEN 'game-rematch-offer' THEN g.rematch_offer
		ELSE n.detail END`

func scanNotice(row store.Scanner) (n Notice, err error) {
	err = row.Scan(&n.ID, &n.Kind, &n.Subject, store.Time(&n.At), &n.Other, &n.Detail, &n.Times,
		&n.OtherName, &n.TournamentName, &n.Round,
		store.Duration(&n.Clock.Initial), store.Duration(&n.Clock.Increment), store.Duration(&n.Clock.MoveLimit), &n.Clock.Days)
	return n, err
}

// Unread returns the user's notices that are still true, the latest first.
func Unread(ctx context.Context, from store.Querier, user int64) ([]Notice, error) {
	return store.All(ctx, from, scanNotice, selectNotices+` ORDER BY n.happened_at DESC, n.number DESC`, user)
}

// FindNotice returns one of the user's notices. The error is store.ErrNotFound if
// it has been read or replaced, or is no longer true.
func FindNotice(ctx context.Context, from store.Querier, user, id int64) (Notice, error) {
	return scanNotice(from.QueryRow(ctx, selectNotices+` AND n.number = ?`, user, id))
}

// Selection chooses the notices that fit any of its fields.
type Selection struct {
	IDs     []int64
	Through int64 // all whose IDs are no higher
	Subject string
}

// MarkRead takes notices out of the user's inbox, and lets all their pages and
// programs know. If there are none such, it writes nothing.
func (h *Hub) MarkRead(ctx context.Context, user int64, chosen Selection) error {
	listed, ids := store.In(h.db, "number", chosen.IDs)
	fromChosen := ` FROM inbox WHERE user_id = ? AND (number <= ? OR subject = NULLIF(?, '') OR ` + listed + `)`
	args := []any{user, chosen.Through, chosen.Subject, ids}

	var found bool
	if err := h.db.QueryRow(ctx, `SELECT EXISTS (SELECT 1`+fromChosen+`)`, args...).Scan(&found); err != nil || !found {
		return err
	}
	return h.db.Write(ctx, func(tx *store.Tx) error {
		addThen(ctx, tx, Event{Kind: InboxChanged, At: h.now()}, user, func(int64) error {
			_, err := tx.Exec(ctx, `DELETE`+fromChosen, args...)
			return err
		})
		return nil
	})
}
