package tournament

import (
	"context"
	"sync"

	"github.com/chuhe-xiangqi/chuhe/internal/site/play"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/turns"
)

// maxKept bounds the snapshots that a node remembers.
const maxKept = 100

// Service is one node's access to the events. It is safe for concurrent use.
type Service struct {
	db    *store.DB
	games *play.Service

	// changing lets one change to each event wait for the database. A room that checks
	// in at once would otherwise put all its transactions ahead of everybody's moves.
	changing *turns.Queue

	mu   sync.Mutex
	kept map[string]*keptEvent
}

// keptEvent is the latest snapshot of an event that this node has read.
type keptEvent struct {
	reading  sync.Mutex // so that many viewers share one read
	snapshot *Snapshot  // guarded by Service.mu
}

// New returns the events that live in the database.
func New(db *store.DB, games *play.Service) *Service {
	return &Service{db: db, games: games, changing: turns.New(1), kept: map[string]*keptEvent{}}
}

// Load returns an event as it now stands, or store.ErrNotFound. While nothing
// changes it costs one small query, and returns the same snapshot.
func (s *Service) Load(ctx context.Context, id string) (*Snapshot, error) {
	var version int64
	if err := s.db.QueryRow(ctx, `SELECT version FROM tournaments WHERE id = ?`, id).Scan(&version); err != nil {
		return nil, err
	}
	kept := s.keep(id)
	kept.reading.Lock()
	defer kept.reading.Unlock()
	earlier := s.latest(id)
	if earlier != nil && earlier.Version >= version {
		return earlier, nil
	}
	snapshot, err := readSnapshot(ctx, s.db, id, earlier)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	kept.snapshot = snapshot
	return snapshot, nil
}

func (s *Service) keep(id string) *keptEvent {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.kept[id] == nil {
		if len(s.kept) >= maxKept {
			clear(s.kept)
		}
		s.kept[id] = &keptEvent{}
	}
	return s.kept[id]
}

// latest returns the snapshot that is kept, which may be outdated, or nil.
func (s *Service) latest(id string) *Snapshot {
	s.mu.Lock()
	defer s.mu.Unlock()
	if kept := s.kept[id]; kept != nil {
		return kept.snapshot
	}
	return nil
}

// Coming lists the events that are running, and then those that are open, soonest first.
func (s *Service) Coming(ctx context.Context, limit int) ([]*Event, error) {
	return store.All(ctx, s.db, scanEvent, selectEvents+`WHERE status IN ('open', 'running')
		ORDER BY status DESC, starts_at IS NULL, starts_at, created_at DESC, id LIMIT ?`, limit)
}

// Past lists the finished events, newest first.
func (s *Service) Past(ctx context.Context, offset, limit int) ([]*Event, error) {
	return store.All(ctx, s.db, scanEvent, selectEvents+`WHERE status = 'finished'
		ORDER BY created_at DESC, id LIMIT ? OFFSET ?`, limit, offset)
}

// OfUser lists the events that a user has entered, newest first with the finished ones last.
func (s *Service) OfUser(ctx context.Context, user int64, offset, limit int) ([]*Event, error) {
	return store.All(ctx, s.db, scanEvent, selectEvents+`
		WHERE id IN (SELECT tournament_id FROM tournament_entrants WHERE user_id = ?)
		ORDER BY status = 'finished', created_at DESC, id LIMIT ? OFFSET ?`, user, limit, offset)
}
