package review

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

const (
	// leaseTime is how long a review waits after its node has died. A lease that
	// runs out under a live node only wastes that node's last turn.
	leaseTime = 10 * time.Second

	// turnTime is how long a worker starts on further moves before it saves its
	// findings and gives the engine back.
	turnTime = 400 * time.Millisecond

	// pollTime covers lost announcements and leases that have run out.
	pollTime = 2 * time.Second

	// maxStalls ends a review that keeps failing, or keeps killing its node.
	maxStalls = 5
)

var errLeaseLost = errors.New("another node has taken the review over")

// A lease is the right to write to one review.
type lease struct {
	id     string
	number int64
}

// Work does reviews, as many at a time as there are engines, until ctx ends.
func (q *Queue) Work(ctx context.Context) {
	var workers sync.WaitGroup
	for range q.Engines.Size() {
		workers.Go(func() { q.work(ctx) })
	}
	workers.Wait()
}

func (q *Queue) work(ctx context.Context) {
	wake := make(chan struct{}, 1)
	defer q.DB.Subscribe(topic, wake)()
	for ctx.Err() == nil {
		held, err := q.claim(ctx)
		if err == nil {
			err = q.finish(ctx, held)
		}
		if err == nil || errors.Is(err, errLeaseLost) {
			continue
		}
		if ctx.Err() == nil && !errors.Is(err, store.ErrNotFound) && !errors.Is(err, store.ErrUnavailable) {
			q.Log.Error("reviewing a game", "review", held.id, "error", err)
		}
		select {
		case <-wake:
		case <-time.After(pollTime):
		case <-ctx.Done():
		}
	}
}

// claim leases the oldest review that nobody holds, or returns store.ErrNotFound.
// It reads first, so that an idle site writes nothing.
func (q *Queue) claim(ctx context.Context) (held lease, err error) {
	now := q.Now()
	var stalls int
	err = q.DB.QueryRow(ctx, `
		SELECT id, lease, stalls FROM reviews WHERE status = 'pending' AND leased_until <= ?
		ORDER BY requested_at, id LIMIT 1`, store.Millis(now)).Scan(&held.id, &held.number, &stalls)
	if err != nil {
		return held, err
	}
	status := Pending
	if stalls >= maxStalls {
		status = Failed
	}
	// Even at shutdown the answer is needed, to know whether there is a lease to give back.
	claimed, err := q.DB.Exec(context.WithoutCancel(ctx), `
		UPDATE reviews SET status = ?, lease = lease + 1, leased_until = ?, stalls = stalls + 1
		WHERE id = ? AND lease = ? AND status = 'pending'`,
		string(status), store.Millis(now.Add(leaseTime)), held.id, held.number)
	if err == nil && (claimed == 0 || status == Failed) {
		err = errLeaseLost
	}
	held.number++
	return held, err
}

// finish goes on from the last move that any node has saved.
func (q *Queue) finish(ctx context.Context, held lease) error {
	defer q.releaseAtShutdown(ctx, held)
	job, err := q.Find(ctx, held.id)
	for err == nil && job.Status == Pending {
		err = q.Engines.Use(ctx, enginepool.Background, func(e *engine.Engine) error {
			return job.advance(ctx, e)
		})
		if err == nil {
			err = q.save(ctx, held, job)
		}
	}
	return err
}

func (j *Job) advance(ctx context.Context, e *engine.Engine) error {
	moves := j.Game.Moves()
	for began := time.Now(); len(j.Findings) < len(moves); {
		ply := len(j.Findings)
		finding, err := examine(ctx, e, Before(j.Game, ply), moves[ply], DefaultNodes)
		if err != nil {
			return err
		}
		if j.Findings = append(j.Findings, finding); time.Since(began) >= turnTime {
			break
		}
	}
	if len(j.Findings) == len(moves) {
		j.Status = Done
	}
	return nil
}

func (q *Queue) save(ctx context.Context, held lease, job *Job) error {
	findings, err := json.Marshal(job.Findings)
	if err != nil {
		return err
	}
	saved, err := q.DB.Exec(ctx, `
		UPDATE reviews SET status = ?, findings = ?, leased_until = ?, stalls = 0 WHERE id = ? AND lease = ?`,
		string(job.Status), string(findings), store.Millis(q.Now().Add(leaseTime)), held.id, held.number)
	if err == nil && saved == 0 {
		return errLeaseLost
	}
	return err
}

// releaseAtShutdown lets the next node start at once, not when the lease runs out.
func (q *Queue) releaseAtShutdown(ctx context.Context, held lease) {
	if ctx.Err() == nil {
		return
	}
	farewell, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_, err := q.DB.Exec(farewell, `UPDATE reviews SET leased_until = 0, stalls = 0 WHERE id = ? AND lease = ?`,
		held.id, held.number)
	if err == nil {
		q.DB.Announce(topic)
	}
}
