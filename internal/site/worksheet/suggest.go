package worksheet

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
)

// suggestedPlies is how much of a line is printed if it is no mate. Its later moves are less sure.
const suggestedPlies = 5

// LacksAnswer reports whether there is a move to find in the diagram, and no line that gives it.
func (e Exercise) LacksAnswer() bool {
	showsStart := e.Kind == exercise.Read && len(e.Lead) > 0 && !e.showsEnd()
	return len(e.Lines) == 0 && !showsStart && len(e.position().LegalMoves()) > 0
}

// Suggest has an engine search the diagram of an exercise that lacks an answer. The same
// number of nodes always gives the same line.
func (e *Exercise) Suggest(ctx context.Context, searcher *engine.Engine, nodes int64) error {
	game, err := e.Game()
	if err != nil {
		return err
	}
	searcher.Reset()
	result, err := searcher.Search(ctx, game, engine.Limits{Nodes: nodes})
	if err != nil {
		return err
	}
	best := result.Lines[0]
	if e.Suggestion = best.Moves; best.Score.Mate == 0 {
		e.Suggestion = best.Moves[:min(len(best.Moves), suggestedPlies)]
	}
	return ctx.Err()
}
