package analysis

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func newSearch(budget time.Duration) Search {
	return Search{Game: xiangqi.NewGame(xiangqi.Start(), xiangqi.Rules{}), Lines: 3, Budget: budget}
}

func TestSearchSharesTheOnlyEngine(t *testing.T) {
	engines := enginepool.New(1)
	enough := errors.New("enough")
	deepest, reports := 0, 0
	err := newSearch(time.Hour).Stream(t.Context(), NewEngines(engines), func(lines []engine.Line) error {
		first := map[xiangqi.Move]bool{}
		for _, line := range lines {
			first[line.Moves[0]] = true
		}
		if len(first) != 3 || lines[0].Depth < deepest {
			t.Errorf("after depth %d came %+v", deepest, lines)
		}
		deepest = lines[0].Depth
		if reports++; reports == 2 {
			return enough
		}
		// This would wait for an hour if the search kept its engine.
		return engines.Use(t.Context(), enginepool.Urgent, func(*engine.Engine) error { return nil })
	})
	if err != enough {
		t.Errorf("the search ended with %v", err)
	}
}

func TestSearchEnds(t *testing.T) {
	ignore := func([]engine.Line) error { return nil }
	if err := newSearch(time.Millisecond).Stream(t.Context(), NewEngines(enginepool.New(1)), ignore); err != nil {
		t.Errorf("a spent budget gave %v", err)
	}
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	err := newSearch(time.Hour).Stream(ctx, NewEngines(enginepool.New(1)), func([]engine.Line) error {
		leave()
		return nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("leaving gave %v", err)
	}
}

func TestOtherWorkLeavesTheTableAlone(t *testing.T) {
	pool := enginepool.New(1)
	engines := NewEngines(pool)
	var nodes []int64
	search := func(e *engine.Engine) error {
		result, err := e.Search(t.Context(), newSearch(0).Game, engine.Limits{Depth: 6})
		nodes = append(nodes, result.Nodes)
		return err
	}
	forget := func(e *engine.Engine) error {
		e.Reset()
		return nil
	}
	err := errors.Join(engines.use(t.Context(), search), pool.Use(t.Context(), enginepool.Urgent, forget), engines.use(t.Context(), search))
	// From an empty table, the second search would repeat the first exactly.
	if err != nil || nodes[0] == nodes[1] {
		t.Errorf("the searches took %v nodes (%v)", nodes, err)
	}
}
