package exercise

import (
	"context"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Dates is the part of a Progress that says when to ask for an item.
type Dates struct {
	TriedAt time.Time
	Schedule
}

// Reschedule records a spaced item's try that was judged elsewhere: a clean solve,
// or else a slip or help.
func Reschedule(ctx context.Context, tx *store.Tx, ref Ref, isClean bool, now time.Time) error {
	return amend(ctx, tx, ref, func(r *record) bool {
		r.TriedAt = now
		if isClean {
			r.Schedule = r.recalled(now)
		} else {
			r.Schedule = lapsed(now)
		}
		return true
	})
}

// ReadDates is a quicker ReadProgress, for sets with thousands of items.
func ReadDates(ctx context.Context, from store.Querier, user int64, set string) (map[string]Dates, error) {
	type dated struct {
		item string
		Dates
	}
	scan := func(row store.Scanner) (d dated, err error) {
		err = row.Scan(&d.item, store.Time(&d.TriedAt), store.Time(&d.Due), store.Duration(&d.Interval))
		return d, err
	}
	rows, err := store.All(ctx, from, scan,
		`SELECT item_id, tried_at, due_at, interval_ms FROM exercise_progress WHERE user_id = ? AND set_id = ?`, user, set)
	dates := make(map[string]Dates, len(rows))
	for _, row := range rows {
		dates[row.item] = row.Dates
	}
	return dates, err
}
