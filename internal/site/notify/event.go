// Package notify keeps each user's events and inbox, and hands them to whoever listens.
//
// An event is a row, which Add writes in the transaction that causes it. It says
// only what has changed, so a reader fetches the rest under its own permissions.
// An event that is news to a person goes through Tell, which also leaves a notice
// in their inbox until they have read it.
package notify

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Event is something that has happened to a user.
type Event struct {
	Kind    Kind
	Subject string
	At      time.Time

	// These are kept only in a notice, for its words.
	Other  int64  // the opponent or challenger whom it names, or 0
	Detail string // chooses among the kind's messages; see Notice.Words
}

// Topic is announced when the user has new events.
func Topic(user int64) string { return "events:" + strconv.FormatInt(user, 10) }

// Add gives each of the users an event if the transaction commits, and takes from
// their inboxes the notices that it makes untrue.
//
// A user's counter stays locked from the taking of a number until the commit, so
// numbers appear in order and without gaps, which those of a sequence do not.
// Counters are locked last and by user, so that they cannot cause a deadlock. The
// same lock guards the user's inbox.
func Add(ctx context.Context, tx *store.Tx, event Event, users ...int64) {
	for _, user := range users {
		addThen(ctx, tx, event, user, func(int64) error { return nil })
	}
}

// addThen adds an event, and then calls next with its number.
func addThen(ctx context.Context, tx *store.Tx, event Event, user int64, next func(number int64) error) {
	tx.Announce(Topic(user))
	tx.BeforeCommit(user, func() error {
		number, err := insert(ctx, tx, user, event)
		if err != nil {
			return err
		}
		if err := dropNotices(ctx, tx, user, event.Subject, event.Kind.outdates()); err != nil {
			return err
		}
		return next(number)
	})
}

func insert(ctx context.Context, tx *store.Tx, user int64, event Event) (number int64, err error) {
	err = tx.QueryRow(ctx, `INSERT INTO event_counters (user_id, latest) VALUES (?, 1)
		ON CONFLICT (user_id) DO UPDATE SET latest = event_counters.latest + 1 RETURNING latest`, user).Scan(&number)
	if err != nil {
		return 0, err
	}
	_, err = tx.Exec(ctx, `INSERT INTO events (user_id, number, kind, subject, happened_at) VALUES (?, ?, ?, ?, ?)`,
		user, number, string(event.Kind), event.Subject, store.Millis(event.At))
	return number, err
}

func dropNotices(ctx context.Context, tx *store.Tx, user int64, subject string, kinds []Kind) error {
	if len(kinds) == 0 {
		return nil
	}
	args := []any{user, subject}
	for _, kind := range kinds {
		args = append(args, string(kind))
	}
	placeholders := "?" + strings.Repeat(", ?", len(kinds)-1)
	_, err := tx.Exec(ctx, `DELETE FROM inbox WHERE user_id = ? AND subject = ? AND kind IN (`+placeholders+`)`, args...)
	return err
}
