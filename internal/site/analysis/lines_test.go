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
	err := newSearch(time.Hour).Stream(t.Context(), engines.BuiltIn(), func(lines []engine.Line) error {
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
		return engines.Run(t.Context(), enginepool.Urgent, func() error { return nil })
	})
	if err != enough {
		t.Errorf("the search ended with %v", err)
	}
}

func TestSearchEnds(t *testing.T) {
	ignore := func([]engine.Line) error { return nil }
	if err := newSearch(time.Millisecond).Stream(t.Context(), enginepool.New(1).BuiltIn(), ignore); err != nil {
		t.Errorf("a spent budget gave %v", err)
	}
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	err := newSearch(time.Hour).Stream(ctx, enginepool.New(1).BuiltIn(), func([]engine.Line) error {
		leave()
		return nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("leaving gave %v", err)
	}
}

// terseEngine promises three lines, gives one or none, and searches until it is stopped.
type terseEngine struct{ reports int }

func (terseEngine) MostLines() int { return 3 }
func (terseEngine) Reset()         {}

func (e terseEngine) Search(ctx context.Context, game *xiangqi.Game, limits engine.Limits) (engine.Result, error) {
	line := engine.Line{Rank: 1, Depth: 1, Moves: game.LegalMoves()[:1]}
	for range e.reports {
		limits.Report(line)
	}
	<-ctx.Done()
	return engine.Result{Move: line.Moves[0], Lines: []engine.Line{line}}, nil
}

func TestAnEngineThatGivesTooFewLinesIsStillShown(t *testing.T) {
	shown := errors.New("shown")
	for reports, budget := range map[int]time.Duration{0: time.Millisecond, 2: time.Hour} {
		engines := enginepool.New(1).Searchers(func() (enginepool.Searcher, error) { return terseEngine{reports}, nil })
		if err := newSearch(budget).Stream(t.Context(), engines, func([]engine.Line) error { return shown }); err != shown {
			t.Errorf("after %d reports the search ended with %v", reports, err)
		}
	}
}

func TestOnlyAWinByRuleIsOne(t *testing.T) {
	wins := 0
	for centipawns := -32_000; centipawns <= 32_000; centipawns++ {
		score := engine.Score{Centipawns: centipawns}
		switch {
		case !WinsByRule(score):
		case centipawns < 0 || score.Kind() != engine.RuleScore:
			t.Fatalf("%d, a score of the kind %s, wins by rule", centipawns, score.Kind())
		default:
			wins++
		}
	}
	if wins == 0 {
		t.Error("no score wins by rule")
	}
}
