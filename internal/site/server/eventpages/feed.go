package eventpages

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
)

const (
	// feedCheck covers lost announcements, and changes by another process.
	feedCheck = 2 * time.Second

	// Changes are sent together after a pause, which grows with the audience so that
	// a node sends about a thousand messages a second for an event at most.
	feedPause      = 50 * time.Millisecond
	pausePerViewer = time.Millisecond
)

// feeds follows the events that one page's sockets on this node are showing.
type feeds struct {
	*server.Server

	mu   sync.Mutex
	byID map[string]*feed
}

// feed reads one event for all its viewers. It runs from the arrival of the first
// until the last has left.
type feed struct {
	stop    context.CancelFunc
	running sync.WaitGroup

	mu      sync.Mutex
	latest  *Edition // nil once the event is deleted
	viewers map[chan<- struct{}]bool
	lists   map[listKey]*sharedList
}

// join signals wake, which needs a buffer of one, after each change to the event.
func (f *feeds) join(event *tournament.Snapshot, wake chan<- struct{}) (joined *feed, leave func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if joined = f.byID[event.ID]; joined == nil {
		ctx, stop := context.WithCancel(context.Background())
		joined = &feed{
			stop:    stop,
			latest:  newEdition(event),
			viewers: map[chan<- struct{}]bool{},
			lists:   map[listKey]*sharedList{},
		}
		f.byID[event.ID] = joined
		joined.running.Go(func() { f.follow(ctx, event.ID, joined) })
	}
	joined.mu.Lock()
	defer joined.mu.Unlock()
	joined.viewers[wake] = true
	return joined, func() {
		if f.leave(event.ID, wake) {
			joined.stop()
			joined.running.Wait()
		}
	}
}

func (f *feeds) leave(id string, wake chan<- struct{}) (last bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	left := f.byID[id]
	left.mu.Lock()
	defer left.mu.Unlock()
	delete(left.viewers, wake)
	if len(left.viewers) == 0 {
		delete(f.byID, id)
	}
	return len(left.viewers) == 0
}

// follow leaves the viewers with what they have while the database fails.
func (f *feeds) follow(ctx context.Context, id string, followed *feed) {
	changed := make(chan struct{}, 1)
	defer f.DB.Subscribe(tournament.Topic(id), changed)()
	for ctx.Err() == nil {
		if event, err := f.Tournaments.Load(ctx, id); err == nil || errors.Is(err, store.ErrNotFound) {
			if woken := followed.publish(event); woken > 0 {
				jobs.Pause(ctx, feedPause+time.Duration(woken)*pausePerViewer)
			}
		}
		select {
		case <-changed:
		case <-time.After(feedCheck):
		case <-ctx.Done():
		}
	}
}

// publish takes nil for an event that was deleted, and returns how many viewers it woke.
func (f *feed) publish(event *tournament.Snapshot) (woken int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case f.latest == nil, event != nil && event.Version <= f.latest.Version:
		return 0
	case event == nil:
		f.latest = nil
	default:
		f.latest = newEdition(event)
	}
	for wake := range f.viewers {
		select {
		case wake <- struct{}{}:
		default:
		}
	}
	return len(f.viewers)
}

func (f *feed) edition() *Edition {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.latest
}
