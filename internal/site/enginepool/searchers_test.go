package enginepool

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// numbered stands in for another program's engine.
type numbered int

func (numbered) Reset() {}

func (numbered) Search(context.Context, *xiangqi.Game, engine.Limits) (engine.Result, error) {
	return engine.Result{}, engine.ErrNoMove
}

func TestASearcherIsKeptUnlessItPanics(t *testing.T) {
	made, failure := numbered(0), errors.New("failure")
	searchers := New(1).Searchers(func() (Searcher, error) {
		if made++; made == 1 {
			return nil, failure
		}
		return made, nil
	})
	var used []Searcher
	use := func(work func() error) error {
		return searchers.Use(t.Context(), Urgent, func(s Searcher) error {
			used = append(used, s)
			return work()
		})
	}
	succeed := func() error { return nil }
	notStarted := use(succeed)
	failed := use(func() error { return failure })
	panicked := use(func() error { panic("a bug") })
	if recovered := use(succeed); notStarted != failure || failed != failure || panicked == nil || recovered != nil {
		t.Errorf("the turns gave %v, %v, %v and %v", notStarted, failed, panicked, recovered)
	}
	if want := []Searcher{numbered(2), numbered(2), numbered(3)}; !slices.Equal(used, want) {
		t.Errorf("the turns had %v, want %v", used, want)
	}
}

func TestSetsOfSearchersShareOneBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool, release := New(1), make(chan struct{})
		used := make(chan Searcher, 2)
		for _, own := range []numbered{1, 2} {
			searchers := pool.Searchers(func() (Searcher, error) { return own, nil })
			go searchers.Use(t.Context(), Background, func(s Searcher) error {
				used <- s
				<-release
				return nil
			})
			synctest.Wait()
		}
		if len(used) != 1 || pool.Waiting() != 1 {
			t.Errorf("%d are running and %d wait", len(used), pool.Waiting())
		}
		close(release)
		if first, second := <-used, <-used; first != numbered(1) || second != numbered(2) {
			t.Errorf("the sets lent %v and %v", first, second)
		}
	})
}
