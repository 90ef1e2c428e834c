package review

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	// DefaultNodes is the size of the first search of each position.
	DefaultNodes = 40_000

	// MaxPlies is the longest game that is reviewed.
	MaxPlies = 1_000

	// A move that seems to lose suspectLoss is searched again, secondLook times
	// as long, before it is blamed.
	suspectLoss = 0.05
	secondLook  = 4
)

// The games that cannot be reviewed.
var (
	ErrNoMoves = errors.New("the game has no moves")
	ErrTooLong = fmt.Errorf("the game has more than %d plies", MaxPlies)
)

// Reviewable returns why a game cannot be reviewed, or nil.
func Reviewable(game *xiangqi.Game) error {
	switch {
	case game.Ply() == 0:
		return ErrNoMoves
	case game.Ply() > MaxPlies:
		return ErrTooLong
	default:
		return nil
	}
}

// Game judges every move, on all the pool's engines at once. The tables may be nil.
// It calls progress with the number judged so far, one call at a time.
func Game(ctx context.Context, engines *enginepool.Searchers, tables *tablebase.Folder, game *xiangqi.Game, nodes int64, progress func(done int)) ([]Finding, error) {
	if err := Reviewable(game); err != nil {
		return nil, err
	}
	findings := make([]Finding, game.Ply())
	var mu sync.Mutex
	done := 0
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(engines.Size())
	for ply, move := range game.Moves() {
		group.Go(func() error {
			return engines.Use(ctx, enginepool.Background, func(e enginepool.Searcher) (err error) {
				if findings[ply], err = examineTwice(ctx, e, tables, Before(game, ply), move, nodes); err == nil {
					mu.Lock()
					defer mu.Unlock()
					done++
					progress(done)
				}
				return err
			})
		})
	}
	return findings, group.Wait()
}

// Before returns a copy of the game as it stood after so many plies.
func Before(game *xiangqi.Game, ply int) *xiangqi.Game {
	earlier := game.Clone()
	for earlier.Ply() > ply {
		earlier.Undo()
	}
	return earlier
}

// examine compares a move with the best one. It starts from an empty table and
// counts nodes, so the finding is the same on whichever node or thread it is made.
func examine(ctx context.Context, e enginepool.Searcher, game *xiangqi.Game, move xiangqi.Move, nodes int64) (Finding, error) {
	e.Reset()
	finding, err := compare(ctx, e, game, move, nodes)
	if err == nil && (finding.Loss() >= suspectLoss || finding.Grade() != "") {
		finding, err = compare(ctx, e, game, move, nodes*secondLook)
	}
	if err != nil {
		return finding, err
	}
	return withWholeLines(ctx, e, game, finding, nodes)
}

// Retry judges another move in a position whose best line is known.
func Retry(ctx context.Context, e enginepool.Searcher, game *xiangqi.Game, best Line, move xiangqi.Move) (Finding, error) {
	if err := game.Clone().Replay(move); err != nil {
		return Finding{}, err
	}
	e.Reset()
	finding, err := against(ctx, e, game, best, move, DefaultNodes*secondLook)
	if errors.Is(err, engine.ErrNoMove) {
		return finding, game.Validate(move)
	} else if err != nil {
		return finding, err
	}
	return withWholeLines(ctx, e, game, finding, DefaultNodes)
}

func compare(ctx context.Context, e enginepool.Searcher, game *xiangqi.Game, move xiangqi.Move, nodes int64) (Finding, error) {
	best, err := search(ctx, e, game, engine.Limits{Nodes: nodes})
	if err != nil {
		return Finding{}, err
	}
	finding, err := against(ctx, e, game, best, move, nodes/2)
	if errors.Is(err, engine.ErrNoMove) {
		// The record was played under other rules, and these forbid the move.
		played := Line{Moves: []xiangqi.Move{move}, Centipawns: best.Centipawns, Mate: best.Mate}
		return Finding{Best: played, Played: played}, nil
	}
	return finding, err
}

// against searches the move from the same position as the best one, which makes
// their values comparable and needs no special case for a move that ends the game.
func against(ctx context.Context, e enginepool.Searcher, game *xiangqi.Game, best Line, move xiangqi.Move, nodes int64) (Finding, error) {
	if best.Moves[0] == move {
		return Finding{Best: best, Played: best}, nil
	}
	played, err := search(ctx, e, game, engine.Limits{Nodes: nodes, Only: []xiangqi.Move{move}})
	if played.Centipawns > best.Centipawns {
		best = played // the player saw further than the first search
	}
	return Finding{Best: best, Played: played}, err
}

func search(ctx context.Context, e enginepool.Searcher, game *xiangqi.Game, limits engine.Limits) (Line, error) {
	result, err := e.Search(ctx, game, limits)
	if err != nil {
		return Line{}, err
	}
	line := result.Lines[0]
	moves := line.Moves[:min(len(line.Moves), longestLine)]
	// An interrupted search returns a move too, but nothing may be built on it.
	return Line{Moves: moves, Centipawns: line.Score.Centipawns, Mate: line.Score.Mate}, ctx.Err()
}
