package clubapi

import (
	"context"
	"sync"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
)

const (
	// boardPoll finds the changes that nobody announces, such as a seek lapsing.
	boardPoll = 2 * time.Second

	// boardPause bounds how often a busy lobby is sent to everyone in it.
	boardPause = 200 * time.Millisecond
)

// seekBoard reads the open seeks once for all of this node's lobby sockets.
type seekBoard struct {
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

func (b *seekBoard) loop() jobs.Loop {
	return jobs.Loop{Name: "reading the lobby", Task: b.read, Every: boardPoll, Topic: club.LobbyTopic}
}

// read leaves the sockets with what they have if it fails.
func (b *seekBoard) read(ctx context.Context) error {
	if !b.watched() {
		return nil
	}
	defer jobs.Pause(ctx, boardPause)
	seeks, err := b.club.OpenSeeks(ctx)
	if err == nil {
		b.publish(seeks)
	}
	return err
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
