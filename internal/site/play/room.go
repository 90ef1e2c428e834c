package play

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// roomIdleTime is how long an unwatched game stays in memory.
const roomIdleTime = time.Minute

// room is this node's copy of one game.
type room struct {
	id string

	// Guarded by Service.mu.
	users    int
	lastUsed time.Time

	// checked is when a command last compared the copy with the database, in Unix milliseconds.
	checked atomic.Int64

	mu   sync.Mutex // held for a whole command, commit included
	game *game.Game // nil when it must be loaded again

	latest atomic.Pointer[game.Snapshot] // only ever a stored version

	watchMu  sync.Mutex
	watchers []*Watch

	attendance attendanceCache
}

func (s *Service) enter(id string) *room {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.rooms[id]
	if r == nil {
		r = &room{id: id}
		s.rooms[id] = r
	}
	r.users++
	return r
}

func (s *Service) leave(r *room) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r.users--
	r.lastUsed = time.Now()
	if latest := r.latest.Load(); r.users == 0 && (latest == nil || latest.Over()) {
		delete(s.rooms, r.id)
	}
}

// version returns the latest version known here, or 0.
func (r *room) version() int64 {
	if latest := r.latest.Load(); latest != nil {
		return latest.Version
	}
	return 0
}

// reload replaces the copy with what is stored. The caller holds r.mu.
func (r *room) reload(ctx context.Context, db *store.DB) error {
	state, err := store.FindGame(ctx, db, r.id)
	if err != nil {
		return err
	}
	return r.replace(state)
}

// adopt takes a state that was read without r.mu, unless it is already old.
// The caller holds r.mu.
func (r *room) adopt(state *game.State) error {
	if state.Version < r.version() {
		return nil
	}
	return r.replace(state)
}

func (r *room) replace(state *game.State) (err error) {
	if r.game == nil {
		r.game, err = game.Restore(state)
	} else {
		err = r.game.Advance(state)
	}
	if err != nil {
		r.game = nil
		return err
	}
	// The name of a player or of the event can change while the version does not.
	latest := r.latest.Load()
	if latest == nil || latest.Version != state.Version || latest.Seats != state.Seats || latest.EventName != state.EventName {
		r.publish()
	}
	return nil
}

// publish shows the copy, which must be a stored version, to the watchers.
func (r *room) publish() *game.Snapshot {
	snapshot := r.game.Snapshot()
	r.latest.Store(snapshot)
	r.watchMu.Lock()
	defer r.watchMu.Unlock()
	for _, watch := range r.watchers {
		watch.gameChanged()
	}
	return snapshot
}
