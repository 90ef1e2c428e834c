package clubapi

import (
	"context"
	"sync"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

const (
	// boardPoll finds the changes that nobody announces, such as a seek lapsing.
	boardPoll = 2 * time.Second

	// boardPause bounds how often a busy lobby is sent to everyone in it.
	boardPause = 200 * time.Millisecond
)

// seekBoard reads the open seeks once for all of this node's lobby sockets.
type seekBoard struct {
	db   *store.DB
	club *club.Club

	mu       sync.Mutex
	watchers map[chan<- struct{}]bool
	latest   []club.Seek
}

// watch signals wake, which needs a buffer of one, after each reading.
func (b *seekBoard) watch(wake chan<- struct{}) (cancel func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.watchers == nil {
		b.watchers = map[chan<- struct{}]bool{}
	}
	b.watchers[wake] = true
	return func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		delete(b.watchers, wake)
	}
}

func (b *seekBoard) seeks() []club.Seek {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.latest
}

func (b *seekBoard) watched() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.watchers) > 0
}

func (b *seekBoard) run(ctx context.Context) {
	changed := make(chan struct{}, 1)
	defer b.db.Subscribe(club.LobbyTopic, changed)()
	for {
		select {
		case <-ctx.Done():
			return
		case <-changed:
		case <-time.After(boardPoll):
		}
		if !b.watched() {
			continue
		}
		// After a failure the sockets keep what they have until the next poll.
		if seeks, err := b.club.OpenSeeks(ctx); err == nil {
			b.publish(seeks)
		}
		select {
		case <-ctx.Done():
		case <-time.After(boardPause):
		}
	}
}

func (b *seekBoard) publish(seeks []club.Seek) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.latest = seeks
	for wake := range b.watchers {
		select {
		case wake <- struct{}{}:
		default:
		}
	}
}
