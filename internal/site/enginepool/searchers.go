package enginepool

import (
	"context"
	"sync"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Searcher is what the site needs of an engine, its own or another program. It
// is used by one goroutine at a time, and searches on one thread unless it is
// an External's.
type Searcher interface {
	// Search has the contract of [engine.Engine.Search].
	Search(ctx context.Context, game *xiangqi.Game, limits engine.Limits) (engine.Result, error)

	// Reset forgets earlier searches.
	Reset()
}

// Searchers lends searchers of one kind, each for a turn in a slot of the Pool.
// It makes one when none is idle, and so never has more than there are slots. It
// is safe for concurrent use.
type Searchers struct {
	*Pool
	create  func() (Searcher, error)
	threads int // of each searcher

	idleMu sync.Mutex
	idle   []Searcher
}

// Searchers returns a new set of searchers that shares the pool with all others.
func (p *Pool) Searchers(create func() (Searcher, error)) *Searchers {
	return &Searchers{Pool: p, create: create, threads: 1}
}

// BuiltIn is Searchers for our own engine.
func (p *Pool) BuiltIn() *Searchers {
	return p.Searchers(func() (Searcher, error) { return engine.New(engine.Options{}), nil })
}

// Use is Pool.Run with a searcher. That remembers others' searches, so call its
// Reset where the result must be repeatable.
func (s *Searchers) Use(ctx context.Context, priority Priority, work func(Searcher) error) error {
	return s.runOn(ctx, priority, s.threads, func() error { return s.withSearcher(work) })
}

// UseFor is Pool.RunFor with a searcher.
func (s *Searchers) UseFor(ctx context.Context, user int64, priority Priority, work func(Searcher) error) error {
	return s.inShare(ctx, user, priority, func() error { return s.Use(ctx, priority, work) })
}

func (s *Searchers) withSearcher(work func(Searcher) error) (err error) {
	searcher := s.takeIdle()
	if searcher == nil {
		if searcher, err = s.create(); err != nil {
			return err
		}
	}
	err = work(searcher)

	// Not deferred, so that one that has panicked is dropped.
	s.idleMu.Lock()
	s.idle = append(s.idle, searcher)
	s.idleMu.Unlock()
	return err
}

// takeIdle returns the searcher that was used last, or nil if none is idle.
func (s *Searchers) takeIdle() Searcher {
	s.idleMu.Lock()
	defer s.idleMu.Unlock()
	last := len(s.idle) - 1
	if last < 0 {
		return nil
	}
	searcher := s.idle[last]
	s.idle = s.idle[:last]
	return searcher
}
