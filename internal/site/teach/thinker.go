package teach

import (
	"context"
	"errors"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// effort says how hard the engine looks, and how soon.
type effort struct {
	priority enginepool.Priority
	nodes    int64
}

var (
	playing  = effort{enginepool.Urgent, 60_000}
	checking = effort{enginepool.Background, 200_000}
)

// A thinker searches on behalf of one user.
type thinker struct {
	*Service
	effort
	user int64
}

func (s *Service) thinker(user int64, effort effort) thinker { return thinker{s, effort, user} }

// search returns the best lines, or none if the limits leave no move.
func (t thinker) search(ctx context.Context, game *xiangqi.Game, limits engine.Limits) (lines []engine.Line, err error) {
	limits.Nodes = t.nodes
	err = t.Engines.UseFor(ctx, t.user, t.priority, func(searcher enginepool.Searcher) error {
		searcher.Reset() // so that every pupil gets the same verdict on the same move
		result, err := searcher.Search(ctx, game, limits)
		lines = result.Lines
		return err
	})
	if errors.Is(err, engine.ErrNoMove) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return lines, ctx.Err() // a search that was cut short proves nothing
}

// best returns the best line of a game that is not over.
func (t thinker) best(ctx context.Context, game *xiangqi.Game) (engine.Line, error) {
	lines, err := t.search(ctx, game, engine.Limits{})
	if err != nil {
		return engine.Line{}, err
	}
	if len(lines) == 0 {
		return engine.Line{}, engine.ErrNoMove
	}
	return lines[0], nil
}

func isForcedWin(score engine.Score) bool {
	return score.Kind() != engine.EstimateScore && score.Centipawns > 0
}

func isForcedLoss(score engine.Score) bool {
	return score.Kind() != engine.EstimateScore && score.Centipawns < 0
}
