package review

import (
	"context"
	"fmt"

	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// A review belongs to everyone who has asked for it. It is worked on while any of
// them is waiting, and kept while any of them has an account.

// The limits on requests.
const (
	MaxPending  = 10       // unfinished reviews that one user waits for
	MaxTagBytes = 64 << 10 // in one game
	Quota       = 64 << 20 // bytes in one user's reviewed games, apart from the site's own
)

// The refusals of a request past a limit.
var (
	ErrTooManyPending = fmt.Errorf("more than %d reviews are waiting", MaxPending)
	ErrLongTags       = fmt.Errorf("the tags have more than %d bytes", MaxTagBytes)
	ErrOverQuota      = fmt.Errorf("more than %d bytes of reviewed games", Quota)
)

// requestsLock is held by whoever changes requests, which is rare enough for one lock.
const requestsLock = "review requests"

func addRequest(ctx context.Context, tx *store.Tx, id string, user int64, size int) error {
	var unfinished bool
	if err := tx.QueryRow(ctx, `SELECT status <> 'done' FROM reviews WHERE id = ?`, id).Scan(&unfinished); err != nil {
		return err
	}
	changed, err := tx.Exec(ctx, `INSERT INTO review_requests (review_id, user_id, waiting, bytes) VALUES (?, ?, ?, ?)
		ON CONFLICT (review_id, user_id) DO UPDATE SET waiting = TRUE
		WHERE excluded.waiting AND NOT review_requests.waiting`, id, user, unfinished, size)
	if err != nil || changed == 0 || !unfinished {
		return err
	}
	var pending, used int
	err = tx.QueryRow(ctx, `SELECT COUNT(*) FILTER (WHERE waiting), SUM(bytes) FROM review_requests WHERE user_id = ?`, user).
		Scan(&pending, &used)
	switch {
	case err != nil:
		return err
	case pending > MaxPending:
		return ErrTooManyPending
	case size > 0 && used > Quota:
		return ErrOverQuota
	}
	if err := jobs.Add(ctx, tx, jobKindOf(id), id); err != nil {
		return err
	}
	return reschedule(ctx, tx, id)
}

// reschedule follows a change in who waits for a review. The job goes to whichever
// of them waits for the fewest others, or is dropped if nobody is left.
func reschedule(ctx context.Context, tx *store.Tx, id string) error {
	waiting, err := store.All(ctx, tx, store.Column[int64], `SELECT user_id FROM review_requests r WHERE review_id = ? AND waiting
		ORDER BY (SELECT COUNT(*) FROM review_requests WHERE user_id = r.user_id AND waiting), user_id LIMIT 1`, id)
	if err != nil {
		return err
	}
	status := Pending
	if len(waiting) > 0 {
		err = jobs.Assign(ctx, tx, jobKindOf(id), id, waiting[0])
	} else {
		status, err = Cancelled, jobs.Drop(ctx, tx, jobKindOf(id), id)
	}
	if err != nil {
		return err
	}
	tx.Announce(Topic(id))
	_, err = tx.Exec(ctx, `UPDATE reviews SET status = ?, engine_fault = '' WHERE id = ? AND status <> 'done'`, string(status), id)
	return err
}

// Cancel ends the user's wait for a review, if they are waiting. The work stops
// unless somebody else waits too, and what has been judged is kept.
func (q *Queue) Cancel(ctx context.Context, user int64, id string) error {
	return q.DB.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Lock(ctx, requestsLock); err != nil {
			return err
		}
		changed, err := tx.Exec(ctx, `UPDATE review_requests SET waiting = FALSE
			WHERE review_id = ? AND user_id = ? AND waiting`, id, user)
		if err != nil || changed == 0 {
			return err
		}
		return reschedule(ctx, tx, id)
	})
}

// Awaited reports whether the user is waiting for a review.
func (q *Queue) Awaited(ctx context.Context, user int64, id string) (waiting bool, err error) {
	err = q.DB.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM review_requests
		WHERE review_id = ? AND user_id = ? AND waiting)`, id, user).Scan(&waiting)
	return waiting, err
}

// MergeUser gives a member the requests that they made as a guest.
func MergeUser(ctx context.Context, tx *store.Tx, guest, member int64) error {
	if err := tx.Lock(ctx, requestsLock); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, `INSERT INTO review_requests (review_id, user_id, waiting, bytes)
		SELECT review_id, ?, waiting, bytes FROM review_requests WHERE user_id = ?
		ON CONFLICT (review_id, user_id) DO UPDATE SET waiting = review_requests.waiting OR excluded.waiting`, member, guest)
	if err != nil {
		return err
	}
	return EraseUser(ctx, tx, guest)
}

// EraseUser withdraws the requests of a user who closes their account. A review
// that nobody else has asked for goes too, since its tags may name the user. Those
// of site games hold no names, and stay.
func EraseUser(ctx context.Context, tx *store.Tx, user int64) error {
	if err := tx.Lock(ctx, requestsLock); err != nil {
		return err
	}
	type request struct {
		review  string
		waiting bool
	}
	scan := func(row store.Scanner) (r request, err error) {
		err = row.Scan(&r.review, &r.waiting)
		return r, err
	}
	withdrawn, err := store.All(ctx, tx, scan, `DELETE FROM review_requests WHERE user_id = ? RETURNING review_id, waiting`, user)
	if err != nil {
		return err
	}
	for _, each := range withdrawn {
		if each.waiting {
			if err := reschedule(ctx, tx, each.review); err != nil {
				return err
			}
		}
		_, err := tx.Exec(ctx, `DELETE FROM reviews WHERE id = ? AND game_id IS NULL
			AND NOT EXISTS (SELECT 1 FROM review_requests WHERE review_id = reviews.id)`, each.review)
		if err != nil {
			return err
		}
	}
	return nil
}
