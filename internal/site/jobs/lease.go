package jobs

import (
	"context"
	"errors"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// LeaseTime is how long a job waits after its node has died.
const LeaseTime = 10 * time.Second

// ErrLeaseLost ends work that another worker has taken over.
var ErrLeaseLost = errors.New("another worker has taken the job over")

// Lease is one worker's right to a job.
type Lease struct {
	Subject string

	queue    *Queue
	kind     Kind
	id       int64
	owner    int64 // 0 for none
	number   int64
	requests int64 // when it was claimed
	stalls   int   // earlier claims since the job's last progress
}

// whereHeld takes the job's ID and the lease's number.
const whereHeld = ` WHERE id = ? AND lease = ?`

func requireHeld(changed int64, err error) error {
	if err == nil && changed == 0 {
		return ErrLeaseLost
	}
	return err
}

// Claim leases the next job of the kind that nobody holds, or returns
// store.ErrNotFound. It reads first, so that an idle site writes nothing.
func (q *Queue) Claim(ctx context.Context, kind Kind) (*Lease, error) {
	return q.claim(ctx, kind, nil)
}

// claim is Claim that passes over the jobs of some owners.
func (q *Queue) claim(ctx context.Context, kind Kind, passOver []int64) (*Lease, error) {
	passed, owners := store.In(q.DB, "owner", passOver)
	for {
		l, now := &Lease{queue: q, kind: kind}, q.Now()
		err := q.DB.QueryRow(ctx, `SELECT id, subject, owner, lease, requests, stalls FROM jobs
			WHERE kind = ? AND free_at <= ? AND NOT (`+passed+`) ORDER BY turn, id LIMIT 1`,
			string(kind), store.Millis(now), owners).
			Scan(&l.id, &l.Subject, &l.owner, &l.number, &l.requests, &l.stalls)
		if err != nil {
			return nil, err
		}
		// Even at shutdown the answer is needed, to know whether there is a lease to give back.
		claimed, err := q.DB.Exec(context.WithoutCancel(ctx),
			`UPDATE jobs SET lease = lease + 1, free_at = ?, stalls = stalls + 1`+whereHeld+` AND free_at <= ?`,
			store.Millis(now.Add(LeaseTime)), l.id, l.number, store.Millis(now))
		if err != nil {
			return nil, err
		}
		if claimed > 0 {
			l.number++
			return l, nil
		}
	}
}

// Write is store.DB.Write for the job's progress. It returns ErrLeaseLost, and
// writes nothing, if the job has gone to another worker.
func (l *Lease) Write(ctx context.Context, work func(*store.Tx) error) error {
	err := l.queue.DB.Write(ctx, func(tx *store.Tx) error {
		if err := requireHeld(tx.Exec(ctx, `UPDATE jobs SET stalls = 0`+whereHeld, l.id, l.number)); err != nil {
			return err
		}
		return work(tx)
	})
	if err == nil {
		l.stalls = 0
	}
	return err
}

func (l *Lease) renew(ctx context.Context) error {
	until := l.queue.Now().Add(LeaseTime)
	return requireHeld(l.queue.DB.Exec(ctx, `UPDATE jobs SET free_at = ?`+whereHeld, store.Millis(until), l.id, l.number))
}

// finish deletes the job, unless it has been asked for again since the claim.
func (l *Lease) finish(ctx context.Context) error {
	deleted, err := l.queue.DB.Exec(ctx, `DELETE FROM jobs`+whereHeld+` AND requests = ?`, l.id, l.number, l.requests)
	if err != nil || deleted > 0 {
		return err
	}
	return l.release(ctx)
}

// release lets any worker start at once. Like postpone it raises the lease's
// number, so that a renewal which is still on its way changes nothing.
func (l *Lease) release(ctx context.Context) error {
	defer l.queue.DB.Announce(l.kind.topic())
	_, err := l.queue.DB.Exec(ctx, `UPDATE jobs SET lease = lease + 1, free_at = 0, stalls = 0`+whereHeld, l.id, l.number)
	return err
}

func (l *Lease) postpone(ctx context.Context, wait time.Duration) error {
	_, err := l.queue.DB.Exec(ctx, `UPDATE jobs SET lease = lease + 1, free_at = ?`+whereHeld,
		store.Millis(l.queue.Now().Add(wait)), l.id, l.number)
	return err
}

// rest is postpone for a job that has not failed.
func (l *Lease) rest(ctx context.Context, wait time.Duration) error {
	_, err := l.queue.DB.Exec(ctx, `UPDATE jobs SET lease = lease + 1, free_at = ?, stalls = 0`+whereHeld,
		store.Millis(l.queue.Now().Add(wait)), l.id, l.number)
	return err
}
