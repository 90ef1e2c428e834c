package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

const (
	pingInterval = time.Second
	pingPatience = 4 * time.Second

	// callTimeout bounds a query or a transaction on a server that does answer pings.
	callTimeout = 30 * time.Second
)

var (
	errSilent = fmt.Errorf("%w: PostgreSQL does not answer", ErrUnavailable)
	errSlow   = fmt.Errorf("%w: PostgreSQL took more than %v", ErrUnavailable, callTimeout)
)

// watchdog notices a server that is frozen or cut off, whose connections neither
// answer nor break. A short timeout on each call could not tell that from a slow
// query, and calls that queue behind each other would add their timeouts up.
type watchdog struct {
	pinger    *sql.DB // has a connection of its own, so that a busy pool is no silence
	onSilence func()
	cancel    context.CancelFunc
	running   sync.WaitGroup

	mu        sync.Mutex
	answering context.Context // ended for as long as the server is silent
	giveUp    context.CancelFunc
}

func startWatchdog(config *pgx.ConnConfig, onSilence func()) *watchdog {
	ctx, cancel := context.WithCancel(context.Background())
	w := &watchdog{pinger: stdlib.OpenDB(*config), onSilence: onSilence, cancel: cancel}
	w.answering, w.giveUp = context.WithCancel(context.Background())
	w.running.Go(func() { w.run(ctx) })
	return w
}

func (w *watchdog) stop() error {
	w.cancel()
	w.running.Wait()
	return w.pinger.Close()
}

func (w *watchdog) run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pingInterval):
		}
		for w.isSilent(ctx) {
			w.noteSilence()
		}
		w.noteAnswer()
	}
}

// isSilent takes a refusal for an answer, since calls then fail by themselves.
func (w *watchdog) isSilent(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, pingPatience)
	defer cancel()
	return w.pinger.PingContext(ctx) != nil && errors.Is(ctx.Err(), context.DeadlineExceeded)
}

func (w *watchdog) noteSilence() {
	w.mu.Lock()
	w.giveUp()
	w.mu.Unlock()
	w.onSilence()
}

func (w *watchdog) noteAnswer() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.answering.Err() != nil {
		w.answering, w.giveUp = context.WithCancel(context.Background())
	}
}

// watch returns a context that ends when the server falls silent, or has ended
// if it is silent now.
func (w *watchdog) watch(ctx context.Context) (_ context.Context, release func()) {
	w.mu.Lock()
	answering := w.answering
	w.mu.Unlock()
	ctx, cancel := context.WithCancelCause(ctx)
	if answering.Err() != nil {
		cancel(errSilent)
	}
	stop := context.AfterFunc(answering, func() { cancel(errSilent) })
	return ctx, func() {
		stop()
		cancel(nil)
	}
}

// limit is watch for one query or transaction, which must end within callTimeout.
func (w *watchdog) limit(ctx context.Context) (_ context.Context, release func()) {
	ctx, unwatch := w.watch(ctx)
	ctx, cancel := context.WithTimeoutCause(ctx, callTimeout, errSlow)
	return ctx, func() {
		cancel()
		unwatch()
	}
}

// explainEnd replaces the error of a call that we gave up on with our reason.
func explainEnd(ctx context.Context, err error) error {
	if cause := context.Cause(ctx); err != nil && errors.Is(cause, ErrUnavailable) {
		return cause
	}
	return err
}
