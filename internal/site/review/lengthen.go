package review

import (
	"context"
	"errors"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// longestLine is how many plies of a line are kept.
const longestLine = 12

// withWholeLines completes both lines of a graded move, since its reason is read
// from them. An engine promises only a line's first move, and stops short wherever
// it remembers a position or runs out of nodes.
func withWholeLines(ctx context.Context, e enginepool.Searcher, game *xiangqi.Game, finding Finding, nodes int64) (_ Finding, err error) {
	if finding.Grade() == "" {
		return finding, nil
	}
	limits := engine.Limits{Nodes: nodes / 2}
	if finding.Played.Moves, err = lengthen(ctx, e, game, finding.Played.Moves, limits); err != nil {
		return finding, err
	}
	finding.Best.Moves, err = lengthen(ctx, e, game, finding.Best.Moves, limits)
	return finding, err
}

// lengthen searches on from a line's end, until it has longestLine plies or ends the game.
func lengthen(ctx context.Context, e enginepool.Searcher, game *xiangqi.Game, line []xiangqi.Move, limits engine.Limits) ([]xiangqi.Move, error) {
	line = slices.Clip(line) // the caller's may be shared
	ahead := game.Clone()
	for unplayed := line; len(line) < longestLine; {
		for _, move := range unplayed {
			if err := ahead.Replay(move); err != nil {
				return nil, err
			}
		}
		// A record that has run past one verdict is not stopped by the next.
		if isOver(ahead) && !isOver(game) {
			break
		}
		next, err := search(ctx, e, ahead, limits)
		if errors.Is(err, engine.ErrNoMove) {
			break
		} else if err != nil {
			return nil, err
		}
		line, unplayed = append(line, next.Moves...), next.Moves
	}
	return line[:min(len(line), longestLine)], nil
}

func isOver(game *xiangqi.Game) bool { return game.Verdict().Result != xiangqi.Ongoing }
