package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/search"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// ErrNoMove is returned when there is no legal move to choose from.
var ErrNoMove = errors.New("engine: no legal move")

const (
	defaultHashMB = 16
	maxHashMB     = 32 << 10
	maxThreads    = 256
)

// Options configures an Engine. The zero value works, and a number out of
// range is replaced: by the default if too small, by the maximum if too large.
type Options struct {
	// Threads is 1 by default, and at most 256. No more run than GOMAXPROCS.
	Threads int
	// HashMB is the size of the transposition table: 16 by default, at most 32,768.
	HashMB int
}

// Engine searches positions, and remembers what it finds from one search to
// the next. It runs one search at a time, so give each goroutine its own.
// The zero value is an engine with the default [Options].
type Engine struct {
	options  Options
	searcher *search.Searcher
}

// New returns an engine. It holds its table and about 3 MB for each thread.
func New(options Options) *Engine {
	e := &Engine{options: options}
	e.use(nnue.Embedded())
	return e
}

// LoadNetwork replaces the built-in network by one that the project's trainer
// wrote, and forgets earlier searches. After an error the engine is unchanged.
func (e *Engine) LoadNetwork(file io.Reader) error {
	if file == nil {
		return errors.New("engine: the network file is nil")
	}
	network, err := nnue.Read(file)
	if err != nil {
		return fmt.Errorf("engine: %w", err)
	}
	e.use(network)
	return nil
}

func (e *Engine) use(network *nnue.Network) {
	hashMB := min(e.options.HashMB, maxHashMB)
	if hashMB <= 0 {
		hashMB = defaultHashMB
	}
	e.searcher = nil // the old table may be collected to make room
	e.searcher = search.New(network, min(max(e.options.Threads, 1), maxThreads), hashMB)
}

// Reset forgets earlier searches. After it, a search on one thread that is
// limited by depth, nodes or level gives the same result on every machine. Another
// release may play differently.
func (e *Engine) Reset() {
	if e.searcher != nil {
		e.searcher.Reset()
	}
}

// Search returns the best move in the game's current position. It leaves the
// game as it is: play the move with [xiangqi.Game.Play].
//
// When ctx ends, Search returns the best so far and a nil error. A game that
// has been played on past a draw or a repetition is still searched, so ask
// [xiangqi.Game.Verdict] whether it is over.
func (e *Engine) Search(ctx context.Context, game *xiangqi.Game, limits Limits) (Result, error) {
	if game == nil {
		return Result{}, errors.New("engine: the game is nil")
	}
	if err := limits.validate(); err != nil {
		return Result{}, err
	}
	moves := candidates(game, limits)
	if len(moves) == 0 {
		return Result{}, ErrNoMove
	}
	if !limits.bounded() && ctx.Done() == nil {
		return Result{}, errors.New("engine: the search would not end: set a limit, or pass a context that ends")
	}
	if e.searcher == nil {
		e.use(nnue.Embedded())
	}
	task := search.NewTask(game, moves)
	limits.apply(&task, game.Position().MoveNumber())
	if limits.Report != nil {
		task.Report = func(progress search.Progress) {
			for _, line := range linesOf(progress) {
				limits.Report(line)
			}
		}
	}
	progress := e.searcher.Search(ctx, task)
	lines := linesOf(progress)
	return Result{Move: lines[0].Moves[0], Lines: lines, Nodes: progress.Nodes}, nil
}

// candidates returns the moves among which the search may choose.
func candidates(game *xiangqi.Game, limits Limits) []xiangqi.Move {
	moves := game.LegalMoves()
	if len(moves) == 0 {
		moves = game.Position().LegalMoves()
	}
	moves = slices.DeleteFunc(moves, func(m xiangqi.Move) bool {
		return slices.Contains(limits.Exclude, m) || len(limits.Only) > 0 && !slices.Contains(limits.Only, m)
	})
	// Even the shallowest search must not lose by repetition if it can help it.
	losing := game.LosingMoves()
	safe := slices.DeleteFunc(slices.Clone(moves), func(m xiangqi.Move) bool { return slices.Contains(losing, m) })
	if len(safe) < max(limits.Lines, 1) {
		return moves
	}
	return safe
}
