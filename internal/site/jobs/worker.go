package jobs

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

const (
	// MaxStalls is how many claims in a row may pass without progress before a
	// worker gives up. It ends a job that keeps failing, or keeps killing its node.
	MaxStalls = 5

	// pollInterval covers lost announcements and leases that have run out.
	pollInterval = 2 * time.Second

	// A job that fails waits for firstRetry, and then twice as long each time.
	firstRetry  = 2 * time.Second
	latestRetry = time.Minute

	// outageBackoff is the longest that a worker leaves a failing database alone.
	outageBackoff = 10 * time.Second

	// farewellTime is how long a node that shuts down tries to give a job back.
	farewellTime = time.Second
)

// Worker does the jobs of one kind.
type Worker struct {
	Kind Kind

	// Do goes on from whatever progress is stored, stores its own through
	// Lease.Write, and returns nil when nothing is left. Its context ends if the
	// lease is lost or the node shuts down.
	Do func(ctx context.Context, lease *Lease) error

	// GiveUp runs in the transaction that drops a job after MaxStalls. If it is
	// nil, the job is tried for ever.
	GiveUp func(ctx context.Context, tx *store.Tx, subject string) error

	// SideBySide lets a node do several jobs at once. If it is nil, they are done
	// one at a time, and their owners take turns.
	SideBySide *SideBySide
}

// Later is what Worker.Do returns to be called again after a wait of its own
// choosing. That is no failure, and does not count towards MaxStalls.
type Later struct{ Wait time.Duration }

func (l Later) Error() string { return "the job waits for " + l.Wait.String() }

// Queue is one node's access to the jobs. It is safe for concurrent use.
type Queue struct {
	DB  *store.DB
	Log *slog.Logger
	Now func() time.Time

	renewInterval time.Duration // a quarter of LeaseTime unless a test sets it
}

// Loop returns the loop that keeps a worker busy. Repeat it more than once to do
// several jobs at a time.
func (q *Queue) Loop(worker Worker) Loop {
	return Loop{
		Name:       "jobs: " + string(worker.Kind),
		Task:       func(ctx context.Context) error { return q.Drain(ctx, worker) },
		Every:      pollInterval,
		Topic:      worker.Kind.topic(),
		MaxBackoff: outageBackoff,
	}
}

// Drain does jobs until none is free. A job that fails is logged and put off, so
// that it does not hold up the others.
func (q *Queue) Drain(ctx context.Context, worker Worker) error {
	if worker.SideBySide != nil {
		return q.drainSideBySide(ctx, worker)
	}
	for ctx.Err() == nil {
		lease, err := q.Claim(ctx, worker.Kind)
		if errors.Is(err, store.ErrNotFound) {
			return nil
		}
		if err == nil {
			err = q.attempt(ctx, worker, lease)
		}
		if err != nil && !errors.Is(err, ErrLeaseLost) {
			return err
		}
	}
	return ctx.Err()
}

func (q *Queue) attempt(ctx context.Context, worker Worker, lease *Lease) error {
	if worker.GiveUp != nil && lease.stalls >= MaxStalls {
		return lease.Write(ctx, func(tx *store.Tx) error {
			if _, err := tx.Exec(ctx, `DELETE FROM jobs WHERE id = ?`, lease.id); err != nil {
				return err
			}
			return worker.GiveUp(ctx, tx, lease.Subject)
		})
	}
	defer releaseAtShutdown(ctx, lease)
	var later Later
	switch err := q.whileRenewing(ctx, worker, lease); {
	case err == nil && worker.SideBySide != nil:
		return lease.finish(ctx) // ending a turn would lock all the owner's jobs
	case err == nil:
		return errors.Join(lease.endTurn(ctx), lease.finish(ctx))
	case errors.Is(err, ErrTurnOver):
		return errors.Join(lease.endTurn(ctx), lease.release(ctx))
	case errors.As(err, &later):
		return lease.rest(ctx, later.Wait)
	case ctx.Err() != nil, errors.Is(err, ErrLeaseLost), errors.Is(err, store.ErrUnavailable):
		return err
	default:
		q.Log.Error("a job failed", "kind", worker.Kind, "subject", lease.Subject, "error", err)
		return lease.postpone(ctx, backoff(firstRetry, latestRetry, lease.stalls+1))
	}
}

func (q *Queue) whileRenewing(ctx context.Context, worker Worker, lease *Lease) error {
	ctx, stop := context.WithCancelCause(ctx)
	var renewing sync.WaitGroup
	defer renewing.Wait()
	defer stop(nil)
	renewing.Go(func() {
		for Pause(ctx, cmp.Or(q.renewInterval, LeaseTime/4)) {
			// After any other error the next renewal may still be in time.
			if err := lease.renew(ctx); errors.Is(err, ErrLeaseLost) {
				stop(err)
			}
		}
	})
	err := worker.Do(ctx, lease)
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// releaseAtShutdown lets the next node start at once, not when the lease runs out.
func releaseAtShutdown(ctx context.Context, lease *Lease) {
	if ctx.Err() == nil {
		return
	}
	farewell, cancel := context.WithTimeout(context.WithoutCancel(ctx), farewellTime)
	defer cancel()
	_ = lease.release(farewell) // if this fails, the lease runs out
}
