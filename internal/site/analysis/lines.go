package analysis

import (
	"context"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	// A search keeps its engine for shortestTurn, and after that only while
	// nobody else wants it. The engine's table carries the work across turns.
	shortestTurn = 250 * time.Millisecond
	queueCheck   = 25 * time.Millisecond

	// reportGap keeps the first, shallow depths from flooding the listener.
	reportGap = 100 * time.Millisecond
)

// Search is a request for the best lines in a game's current position.
type Search struct {
	Game  *xiangqi.Game
	Lines int
	// Budget is the engine time that it may use. Time in the queue is free.
	Budget time.Duration
}

// Stream calls report with ever deeper lines, the best first, until the budget
// is spent, the position is settled, ctx ends or report fails. A slow report
// does not hold up the engine: it just gets fewer calls.
func (s Search) Stream(ctx context.Context, engines *enginepool.Searchers, report func([]engine.Line) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	latest := make(chan []engine.Line, 1)
	var searchErr error
	go func() {
		defer close(latest)
		searchErr = s.takeTurns(ctx, engines, latest)
	}()

	var reportErr error
	for lines := range latest {
		if ctx.Err() != nil {
			continue
		}
		if reportErr = report(lines); reportErr != nil {
			stop()
		}
		select {
		case <-time.After(reportGap):
		case <-ctx.Done():
		}
	}
	if reportErr != nil {
		return reportErr
	}
	return searchErr
}

func (s Search) takeTurns(ctx context.Context, engines *enginepool.Searchers, latest chan []engine.Line) error {
	deepest := -1
	publish := func(lines []engine.Line) {
		// Each turn starts again from depth 1.
		if lines[0].Depth < deepest {
			return
		}
		deepest = lines[0].Depth
		select {
		case <-latest:
		default:
		}
		latest <- slices.Clone(lines)
	}

	left, settled := s.Budget, false
	for left > 0 && !settled {
		err := engines.Use(ctx, enginepool.Background, func(e enginepool.Searcher) error {
			began := time.Now()
			turn, end := context.WithTimeout(ctx, left)
			defer end()
			go yieldWhenWanted(turn, engines, end)
			err := s.search(turn, e, publish)
			left, settled = left-time.Since(began), turn.Err() == nil
			return err
		})
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

// search publishes only whole sets of lines, so that none is shown twice.
func (s Search) search(ctx context.Context, e enginepool.Searcher, publish func([]engine.Line)) error {
	var set []engine.Line
	whole := min(s.Lines, len(s.Game.Position().LegalMoves()))
	if allowed := len(s.Game.LegalMoves()); allowed > 0 {
		whole = min(whole, allowed)
	}
	limited, isExternal := e.(interface{ MostLines() int })
	if isExternal {
		whole = min(whole, limited.MostLines())
	}
	published := false
	report := func(line engine.Line) {
		if line.Rank == 1 {
			if isExternal && !published && len(set) > 0 {
				publish(set) // it may give fewer lines than it has promised
			}
			set = set[:0]
		}
		if set = append(set, line); len(set) == whole {
			publish(set)
			published = true
		}
	}
	result, err := e.Search(ctx, s.Game, engine.Limits{Lines: s.Lines, Report: report})
	if err != nil || published || !isExternal {
		return err
	}
	// It may give only a score and a move, but one that was stopped at once has no score.
	if ctx.Err() == nil || len(set) > 0 || result.Lines[0].Depth > 0 {
		publish(result.Lines)
	}
	return nil
}

func yieldWhenWanted(turn context.Context, engines *enginepool.Searchers, end func()) {
	for wait := shortestTurn; ; wait = queueCheck {
		select {
		case <-turn.Done():
			return
		case <-time.After(wait):
		}
		if engines.Waiting() > 0 {
			end()
		}
	}
}

// WinsByRule reports whether the side to move forces a win by the repetition
// rules, which has no count of moves as a mate has.
func WinsByRule(score engine.Score) bool {
	return score.Kind() == engine.RuleScore && score.Centipawns > 0
}

// Opposite returns a score as the other side sees it.
func Opposite(score engine.Score) engine.Score {
	return engine.Score{Centipawns: -score.Centipawns, Mate: -score.Mate}
}
