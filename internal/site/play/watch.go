package play

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Watch follows one game for one visitor. It is for one goroutine at a time, but
// any may call Latest.
type Watch struct {
	service     *Service
	room        *room
	gameChanged func()
	attendee    store.Attendee
	attending   bool
	unsubscribe []func()
}

// Watch starts to follow a game. The two functions say when Latest and
// Attendance have news. They must return at once, so that a slow watcher skips
// versions and holds nobody up. Close the Watch when done.
func (s *Service) Watch(ctx context.Context, id string, gameChanged, attendanceChanged func()) (*Watch, error) {
	r := s.enter(id)
	w := &Watch{
		service:     s,
		room:        r,
		gameChanged: gameChanged,
		attendee:    store.Attendee{Game: id, Node: s.node, Socket: s.sockets.Add(1)},
		unsubscribe: []func(){
			s.db.SubscribeFunc(store.AttendanceTopic(id), attendanceChanged),
			s.db.SubscribeFunc(s.nodesTopic(), attendanceChanged),
		},
	}
	r.watchMu.Lock()
	r.watchers = append(r.watchers, w)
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
// ctx ends.
func (w *Watch) Close(ctx context.Context) {
	for _, unsubscribe := range w.unsubscribe {
		unsubscribe()
	}
	w.room.watchMu.Lock()
	w.room.watchers = slices.DeleteFunc(w.room.watchers, func(other *Watch) bool { return other == w })
	w.room.watchMu.Unlock()
	w.service.leave(w.room)

	if w.attending {
		w.service.depart(ctx, w.attendee)
	}
}
