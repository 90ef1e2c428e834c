package jobs

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Loop is a task that a node repeats for as long as it runs, starting at once.
type Loop struct {
	Name string // for the log
	Task func(ctx context.Context) error

	// Every is the time from the start of one run to the start of the next.
	Every time.Duration

	// Topic, if not empty, brings the next run forward when it is announced.
	// Announcements can be lost, so Every must still be short enough.
	Topic string

	// MaxBackoff is how far the wait doubles while the task keeps failing. Leave
	// it zero for a task that must never be late.
	MaxBackoff time.Duration
}

// Runner owns goroutines, and stops them together. It is safe for concurrent use.
type Runner struct {
	db  *store.DB
	log *slog.Logger

	mu      sync.Mutex // keeps Go from adding to running while Close waits
	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup
}

// NewRunner returns a Runner that hears the database's topics.
func NewRunner(db *store.DB, log *slog.Logger) *Runner {
	ctx, cancel := context.WithCancel(context.Background())
	return &Runner{db: db, log: log, ctx: ctx, cancel: cancel}
}

// Go runs work, which must return when ctx ends. After Close it does nothing.
func (r *Runner) Go(work func(ctx context.Context)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ctx.Err() == nil {
		r.running.Go(func() { work(r.ctx) })
	}
}

// Repeat runs a loop until Close. It logs only when the task starts or stops
// failing, so that an outage does not fill the log.
func (r *Runner) Repeat(loop Loop) {
	r.Go(func(ctx context.Context) {
		announced := make(chan struct{}, 1)
		if loop.Topic != "" {
			defer r.db.Subscribe(loop.Topic, announced)()
		}
		for failures := 0; ctx.Err() == nil; {
			began := time.Now()
			failures = r.runOnce(ctx, loop, failures)
			select {
			case <-time.After(backoff(loop.Every, loop.MaxBackoff, failures) - time.Since(began)):
			case <-announced:
			case <-ctx.Done():
			}
		}
	})
}

// runOnce returns how many times in a row the task has now failed.
func (r *Runner) runOnce(ctx context.Context, loop Loop, failures int) int {
	err := loop.Task(ctx)
	if err == nil {
		if failures > 0 {
			r.log.Info("background task works again", "task", loop.Name)
		}
		return 0
	}
	if failures == 0 && ctx.Err() == nil {
		r.log.Error("background task failed", "task", loop.Name, "error", err)
	}
	return failures + 1
}

// Close ends all the work and waits for it.
func (r *Runner) Close() {
	r.mu.Lock()
	r.cancel()
	r.mu.Unlock()
	r.running.Wait()
}

// backoff doubles the usual wait for each failure after the first, up to a limit.
func backoff(usual, limit time.Duration, failures int) time.Duration {
	wait := usual
	for ; failures > 1 && wait < limit; failures-- {
		wait = min(2*wait, limit)
	}
	return wait
}

// Pause waits for so long, and reports false if ctx ends first.
func Pause(ctx context.Context, length time.Duration) bool {
	select {
	case <-time.After(length):
		return true
	case <-ctx.Done():
		return false
	}
}
