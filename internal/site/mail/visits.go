package mail

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

const visitsInterval = 5 * time.Second

// visits holds the latest visit of each member until it is stored, so that no request
// waits for a write.
type visits struct {
	mu     sync.Mutex
	latest map[int64]time.Time
}

// NoteVisit ends a member's absence. It is for what a person does, such as opening a
// page or moving. A tab that was left open keeps its socket and fetches news by itself,
// and must not keep the digest away.
func (s *Service) NoteVisit(user *store.User) {
	if !s.IsOn() || user == nil || user.Guest() {
		return
	}
	s.visits.mu.Lock()
	defer s.visits.mu.Unlock()
	if s.visits.latest == nil {
		s.visits.latest = map[int64]time.Time{}
	}
	s.visits.latest[user.ID] = s.Now()
}

func (s *Service) storeVisits(ctx context.Context) error {
	s.visits.mu.Lock()
	latest := maps.Clone(s.visits.latest)
	s.visits.mu.Unlock()
	if len(latest) == 0 {
		return nil
	}
	if err := s.writeVisits(ctx, latest); err != nil {
		return err
	}
	s.visits.mu.Lock()
	defer s.visits.mu.Unlock()
	maps.DeleteFunc(s.visits.latest, func(user int64, at time.Time) bool { return at.Equal(latest[user]) })
	return nil
}

func (s *Service) writeVisits(ctx context.Context, latest map[int64]time.Time) error {
	among, list := store.In(s.DB, "user_id", slices.Collect(maps.Keys(latest)))
	// In order, so that two nodes cannot deadlock.
	members, err := store.All(ctx, s.DB, store.Column[int64],
		`SELECT user_id FROM email_addresses WHERE `+among+` ORDER BY user_id`, list)
	if err != nil || len(members) == 0 {
		return err
	}
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		for _, member := range members {
			at := store.Millis(latest[member])
			_, err := tx.Exec(ctx, `UPDATE email_addresses SET visited_at = ? WHERE user_id = ? AND visited_at < ?`, at, member, at)
			if err != nil {
				return err
			}
		}
		return nil
	})
}
