package play

import (
	"context"
	"sync"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/game"
	"github.com/chuhe-xiangqi/chuhe/internal/store"
)

// Watch follows one game for one visitor. Its signals merge, so a slow watcher
// skips versions and holds nobody up. It is for one goroutine at a time, but
// any may call Latest.
type Watch struct {
	GameChanged       <-chan struct{} // call Latest
	AttendanceChanged <-chan struct{} // call Attendance

	service     *Service
	room        *room
	wake        chan struct{}
	attendee    store.Attendee
	attending   bool
	unsubscribe []func()
}

// Watch starts to follow a game. Close the Watch when done.
func (s *Service) Watch(ctx context.Context, id string) (*Watch, error) {
	r := s.enter(id)
	wake, attendanceWake := make(chan struct{}, 1), make(chan struct{}, 1)
	w := &Watch{
		GameChanged:       wake,
		AttendanceChanged: attendanceWake,
		service:           s,
		room:              r,
		wake:              wake,
		attendee:          store.Attendee{Game: id, Node: s.node, Socket: s.sockets.Add(1)},
		unsubscribe: []func(){
			s.db.Subscribe(store.AttendanceTopic(id), attendanceWake),
			s.db.Subscribe(s.nodesTopic(), attendanceWake),
		},
	}
	r.watchMu.Lock()
	if r.watchers == nil {
		r.watchers = map[chan<- struct{}]bool{}
	}
	r.watchers[wake] = true
	r.watchMu.Unlock()
	if _, err := s.load(ctx, r); err != nil {
		w.Close(ctx)
		return nil, err
	}
	return w, nil
}

// Latest returns the newest stored version that this node knows.
func (w *Watch) Latest() *game.Snapshot { return w.room.latest.Load() }

// Attend shows the user at the game, as a player or a spectator, until Close.
// It is cheap to repeat, and must be when the user may have taken a seat.
func (w *Watch) Attend(ctx context.Context, user int64) error {
	attendee := w.attendee
	if _, seated := w.Latest().SideOf(user); seated {
		attendee.Player = user
	}
	if w.attending && attendee == w.attendee {
		return nil
	}
	if err := w.service.db.Arrive(ctx, attendee); err != nil {
		return err
	}
	w.attendee, w.attending = attendee, true
	return nil
}

// attendanceCache lets all of a room's watchers share one query.
type attendanceCache struct {
	mu    sync.Mutex
	begun time.Time
	value store.Attendance
}

// Attendance returns who is at the game. The maps must not be changed.
func (w *Watch) Attendance(ctx context.Context) (store.Attendance, error) {
	asked := time.Now()
	cache := &w.room.attendance
	cache.mu.Lock()
	defer cache.mu.Unlock()
	if cache.begun.After(asked) {
		return cache.value, nil
	}
	begun := time.Now()
	value, err := w.service.db.Attendance(ctx, w.room.id, w.service.Now())
	if err == nil {
		cache.begun, cache.value = begun, value
	}
	return value, err
}

// Close stops following the game. It keeps trying to note the departure until
// ctx ends; after that, the end of this node's heartbeat tells the same.
func (w *Watch) Close(ctx context.Context) {
	for _, unsubscribe := range w.unsubscribe {
		unsubscribe()
	}
	w.room.watchMu.Lock()
	delete(w.room.watchers, w.wake)
	w.room.watchMu.Unlock()
	w.service.leave(w.room)

	for w.attending && w.service.db.Leave(ctx, w.attendee, w.service.Now()) != nil {
		select {
		case <-ctx.Done():
			return
		case <-time.After(store.NodeTimeout):
		}
	}
}
