package clubapi

import (
	"context"
	"sync"

	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
)

// watchers are the sockets that wait for something which this node reads once for all of them.
type watchers struct {
	mu    sync.Mutex
	wakes map[chan<- struct{}]bool
}

// watch signals wake, which needs a buffer of one, at each wakeAll.
func (w *watchers) watch(wake chan<- struct{}) (cancel func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.wakes == nil {
		w.wakes = map[chan<- struct{}]bool{}
	}
	w.wakes[wake] = true
	return func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.wakes, wake)
	}
}

// refresher returns a loop's task, which reads while anybody watches and then
// wakes them. If it fails, the sockets keep what they have.
func (w *watchers) refresher(read func(context.Context) error) func(context.Context) error {
	return func(ctx context.Context) error {
		if !w.watched() {
			return nil
		}
		defer jobs.Pause(ctx, boardPause)
		if err := read(ctx); err != nil {
			return err
		}
		w.wakeAll()
		return nil
	}
}

func (w *watchers) watched() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return len(w.wakes) > 0
}

func (w *watchers) wakeAll() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for wake := range w.wakes {
		select {
		case wake <- struct{}{}:
		default:
		}
	}
}
