package play

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
)

const (
	// These two together bound how late a watcher learns of a change whose hint
	// was lost, or that another process made.
	pollInterval = 2 * time.Second
	trustTime    = time.Second // for which a game that was just written is not polled

	followBatch = 500
)

// noteVersions marks the watched games that are behind the given versions.
func (s *Service) noteVersions(versions map[string]int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for id, version := range versions {
		if r := s.rooms[id]; r != nil && r.users > 0 && r.version() < version {
			s.outdated[id] = true
		}
	}
	if len(s.outdated) > 0 {
		select {
		case s.refresh <- struct{}{}:
		default:
		}
	}
}

// refreshOutdated loads marked games, many to a query, until Close. What fails
// here is found again by the next poll.
func (s *Service) refreshOutdated(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.refresh:
		}
		s.mu.Lock()
		ids := slices.Collect(maps.Keys(s.outdated))
		clear(s.outdated)
		s.mu.Unlock()
		for batch := range slices.Chunk(ids, followBatch) {
			states, err := s.db.GamesByID(ctx, batch)
			if err != nil {
				s.log.Debug("could not follow other nodes", "error", err)
			}
			for _, state := range states {
				s.follow(state)
			}
		}
	}
}

// follow hands a stored state to its room, without waiting for a busy one.
func (s *Service) follow(state *game.State) {
	r := s.enter(state.ID)
	adopt := func() {
		defer s.leave(r)
		defer r.mu.Unlock()
		if err := r.adopt(state); err != nil {
			s.log.Error("could not follow a game", "game", state.ID, "error", err)
		}
	}
	if r.mu.TryLock() {
		adopt()
		return
	}
	s.background.Go(func(context.Context) {
		r.mu.Lock()
		adopt()
	})
}

// poll compares the watched games with the database, and forgets idle ones.
func (s *Service) poll(ctx context.Context) error {
	var watched []string
	now := time.Now()
	s.mu.Lock()
	for id, r := range s.rooms {
		if r.users > 0 && now.Sub(time.UnixMilli(r.checked.Load())).Abs() > trustTime {
			watched = append(watched, id)
		} else if r.users == 0 && now.Sub(r.lastUsed) > roomIdleTime {
			delete(s.rooms, id)
		}
	}
	s.mu.Unlock()
	for batch := range slices.Chunk(watched, followBatch) {
		versions, err := s.db.GameVersions(ctx, batch)
		if err != nil {
			return err
		}
		s.noteVersions(versions)
	}
	return nil
}

// GamesInMemory returns how many games this node holds a copy of.
func (s *Service) GamesInMemory() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.rooms)
}
