package notify

import (
	"context"
	"errors"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// MaxNotices is how many notices an inbox holds. One more pushes the oldest out.
const MaxNotices = 500

type actorKey struct{}

// WithActor marks all that is done under the context as the user's own doing, of
// which Tell leaves them no notice. The server marks each request so.
func WithActor(ctx context.Context, user int64) context.Context {
	return context.WithValue(ctx, actorKey{}, user)
}

// Tell is Add for news: it also puts a notice in each user's inbox, unless they
// are the actor, and runs the hooks of store.DB.OnNotice.
//
// The notice replaces an unread one of the same kind and subject. A line of chat
// only adds to the count of an unread one, and runs no hook.
func Tell(ctx context.Context, tx *store.Tx, event Event, users ...int64) {
	for _, user := range users {
		if ctx.Value(actorKey{}) == user {
			Add(ctx, tx, event, user)
			continue
		}
		addThen(ctx, tx, event, user, func(number int64) error {
			isNew, err := putNotice(ctx, tx, user, Notice{ID: number, Event: event, Times: 1})
			if err != nil || !isNew {
				return err
			}
			return tx.RunNoticeHooks(ctx, store.NewNotice{User: user, ID: number, Kind: string(event.Kind), Subject: event.Subject})
		})
	}
}

// Retract takes back the users' notices of those kinds on a subject. It is for a
// change that makes them untrue and has no event of its own.
func Retract(ctx context.Context, tx *store.Tx, subject string, kinds []Kind, now time.Time, users ...int64) error {
	for _, user := range users {
		var told bool
		err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM inbox WHERE user_id = ? AND subject = ?)`, user, subject).Scan(&told)
		if err != nil {
			return err
		}
		if told {
			addThen(ctx, tx, Event{Kind: InboxChanged, At: now}, user, func(int64) error {
				return dropNotices(ctx, tx, user, subject, kinds)
			})
		}
	}
	return nil
}

// RetractAmong is Retract for one kind on many subjects, with one event for each user at most.
func RetractAmong(ctx context.Context, db *store.DB, tx *store.Tx, subjects []string, kind Kind, now time.Time, users ...int64) error {
	onSubjects, subjectList := store.In(db, "subject", subjects)
	amongUsers, userList := store.In(db, "user_id", users)
	told, err := store.All(ctx, tx, store.Column[int64], `SELECT DISTINCT user_id FROM inbox
		WHERE `+amongUsers+` AND kind = ? AND `+onSubjects, userList, string(kind), subjectList)
	for _, user := range told {
		addThen(ctx, tx, Event{Kind: InboxChanged, At: now}, user, func(int64) error {
			_, err := tx.Exec(ctx, `DELETE FROM inbox WHERE user_id = ? AND kind = ? AND `+onSubjects, user, string(kind), subjectList)
			return err
		})
	}
	return err
}

// putNotice leaves nothing for a user whom nobody can sign in as.
func putNotice(ctx context.Context, tx *store.Tx, user int64, n Notice) (isNew bool, err error) {
	onConflict := `number = excluded.number, detail = excluded.detail`
	if n.Kind == GameChat {
		onConflict = `times = inbox.times + excluded.times`
	}
	var number int64
	err = tx.QueryRow(ctx, `INSERT INTO inbox (user_id, number, kind, subject, happened_at, other_id, detail, times)
		SELECT id, ?, ?, ?, ?, ?, ?, ? FROM users WHERE id = ? AND NOT stand_in AND NOT departed
		ON CONFLICT (user_id, subject, kind) DO UPDATE SET happened_at = excluded.happened_at, `+onConflict+`
		RETURNING number`,
		n.ID, string(n.Kind), n.Subject, store.Millis(n.At), n.Other, n.Detail, n.Times, user).Scan(&number)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return false, nil
	case err != nil || number != n.ID:
		return false, err
	case number <= MaxNotices:
		return true, nil
	}
	_, err = tx.Exec(ctx, `DELETE FROM inbox WHERE user_id = ? AND number <=
		(SELECT number FROM inbox WHERE user_id = ? ORDER BY number DESC LIMIT 1 OFFSET ?)`, user, user, MaxNotices)
	return true, err
}
