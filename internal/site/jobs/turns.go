package jobs

import (
	"context"
	"errors"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Jobs are claimed by rising turn, and then oldest first. All of an owner's jobs
// have the same turn, which goes to the back whenever one of them has been worked
// on. So owners alternate, and each owner's jobs are done in order.

// ErrTurnOver is what Worker.Do returns to go on after other owners have had a turn.
var ErrTurnOver = errors.New("the job's turn is over")

// Assign gives a job an owner, such as a user. One who has no other job goes first.
func Assign(ctx context.Context, tx *store.Tx, kind Kind, subject string, owner int64) error {
	_, err := tx.Exec(ctx, `UPDATE jobs SET owner = ?,
		turn = (SELECT COALESCE(MAX(turn), 0) FROM jobs WHERE kind = ? AND owner = ?)
		WHERE kind = ? AND subject = ?`, owner, string(kind), owner, string(kind), subject)
	return err
}

// CheckTurn returns ErrTurnOver if another owner's job is waiting for a worker.
func (l *Lease) CheckTurn(ctx context.Context) error {
	var wanted bool
	err := l.queue.DB.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM jobs WHERE kind = ? AND free_at <= ?
		AND owner <> (SELECT owner FROM jobs WHERE id = ?))`, string(l.kind), store.Millis(l.queue.Now()), l.id).Scan(&wanted)
	if err == nil && wanted {
		return ErrTurnOver
	}
	return err
}

// endTurn sends the owner's jobs to the back.
func (l *Lease) endTurn(ctx context.Context) error {
	if l.owner == 0 {
		return nil
	}
	return l.queue.DB.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Lock(ctx, l.kind.topic()); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `UPDATE jobs SET turn = (SELECT MAX(turn) + 1 FROM jobs WHERE kind = ?)
			WHERE kind = ? AND owner = ?`, string(l.kind), string(l.kind), l.owner)
		return err
	})
}
