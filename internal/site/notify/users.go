package notify

import (
	"context"
	"maps"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// maxMerged is how many of a guest's newest events go to the member. It keeps
// the transaction of a sign-in brief.
const maxMerged = 200

// MergeUser is the hook for a guest who signs in. The guest's events and notices
// follow those that the member has already.
func MergeUser(ctx context.Context, tx *store.Tx, guest, member int64) error {
	entries, err := store.All(ctx, tx, scanEntry, selectEntries+`
		AND number > (SELECT latest FROM event_counters WHERE user_id = ?) - ?`, guest, guest, maxMerged)
	if err != nil {
		return err
	}
	unread, err := Unread(ctx, tx, guest)
	if err != nil {
		return err
	}
	// A notice can outlive its event, and then brings it back.
	events, notices := map[int64]Event{}, map[int64]Notice{}
	for _, entry := range entries {
		events[entry.Cursor.number] = entry.Event
	}
	for _, notice := range unread {
		if notice.Other != member {
			events[notice.ID], notices[notice.ID] = notice.Event, notice
		}
	}
	for _, old := range slices.Sorted(maps.Keys(events)) {
		addThen(ctx, tx, events[old], member, func(number int64) (err error) {
			if notice, found := notices[old]; found {
				notice.ID = number
				_, err = putNotice(ctx, tx, member, notice)
			}
			return err
		})
	}
	if err := renameInNotices(ctx, tx, guest, member); err != nil {
		return err
	}
	return EraseUser(ctx, tx, guest)
}

// renameInNotices makes other people's notices name the member. Each inbox is
// changed in its owner's turn, which keeps to the order of locks.
func renameInNotices(ctx context.Context, tx *store.Tx, guest, member int64) error {
	owners, err := store.All(ctx, tx, store.Column[int64],
		`SELECT DISTINCT user_id FROM inbox WHERE other_id = ? AND user_id <> ?`, guest, member)
	for _, owner := range owners {
		tx.BeforeCommit(owner, func() error {
			_, err := tx.Exec(ctx, `UPDATE inbox SET other_id = ? WHERE user_id = ? AND other_id = ?`, member, owner, guest)
			return err
		})
	}
	return err
}

// EraseUser is the hook for a user who closes their account. It also takes the
// events and notices that earlier hooks have added.
func EraseUser(ctx context.Context, tx *store.Tx, user int64) error {
	tx.BeforeCommit(user, func() error {
		for _, table := range []string{"event_counters", "events", "inbox"} {
			if _, err := tx.Exec(ctx, `DELETE FROM `+table+` WHERE user_id = ?`, user); err != nil {
				return err
			}
		}
		return nil
	})
	return nil
}
