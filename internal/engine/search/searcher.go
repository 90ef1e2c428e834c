// Package search finds the best move: an iteratively deepened alpha-beta
// search, on several threads that share a transposition table.
package search

import (
	"context"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/state"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/cxa"
)

// Task is a position to search, with everything that bears on it.
type Task struct {
	state.State
	// Moves are the legal moves to choose from. There must be at least one.
	Moves []board.Move
	// Lines is the number of best lines wanted.
	Lines int
	// OneThread makes the search repeatable whatever the searcher's threads.
	OneThread bool
	Flaws     Flaws
	// Tables, if not nil, are believed wherever they cover a position.
	Tables *endgame.Tables
	Limits
	// Report, if not nil, is called on the caller's goroutine after each iteration.
	Report func(Progress)
}

// Line is a root move with the play expected to follow it.
type Line struct {
	Depth, SelDepth int
	Score           int
	Moves           []board.Move
}

// Progress is the state of a search.
type Progress struct {
	// Lines has the best first.
	Lines        []Line
	Nodes        int64
	Elapsed      time.Duration
	PermilleFull int
}

// Searcher holds the tables that outlive a search. It runs one search at a time.
type Searcher struct {
	table    *table
	workers  []*worker
	lastSalt uint64
}

// New returns a searcher.
func New(network *nnue.Network, threads, hashMegabytes int) *Searcher {
	s := &Searcher{table: newTable(hashMegabytes)}
	for i := range threads {
		s.workers = append(s.workers, &worker{table: s.table, evaluator: nnue.NewEvaluator(network, MaxPly), isMain: i == 0})
	}
	s.workers[0].prover = new(prover)
	return s
}

// Reset forgets all earlier searches.
func (s *Searcher) Reset() {
	s.table.reset()
	s.clearHistories()
}

func (s *Searcher) clearHistories() {
	for _, w := range s.workers {
		w.histories = histories{}
	}
}

// job is what the threads of one search share.
type job struct {
	Task
	ctx  context.Context
	team []*worker
	// salt keeps apart the table entries of searches that score differently.
	salt       uint64
	fadePerPly int
	stop       atomic.Bool
	memo       cxa.Memo

	// Only the main thread uses these.
	started, clockStart time.Time
	progress            Progress
	// rootIsKnown says that a table has the root, and settled holds the lines that it gave.
	rootIsKnown bool
	settled     []Line
}

// Search runs a task until a limit is reached or ctx ends.
func (s *Searcher) Search(ctx context.Context, task Task) Progress {
	j := &job{Task: task, ctx: ctx, team: s.workers, salt: task.salt(), started: time.Now()}
	j.clockStart = j.started
	j.settleMoveLimit()
	if j.consultTables(); len(j.Moves) == 0 {
		j.report(Progress{Lines: j.settled, Elapsed: time.Since(j.started)})
		return j.progress
	}
	// Only the main thread watches the clock, so it must not queue for a core.
	j.team = j.team[:min(len(j.team), runtime.GOMAXPROCS(0))]
	if task.OneThread {
		j.team = j.team[:1]
	}
	if j.salt != s.lastSalt {
		s.lastSalt = j.salt
		s.clearHistories()
	}
	s.table.nextSearch()
	for _, w := range j.team {
		w.prepare(j)
	}

	var helpers sync.WaitGroup
	defer helpers.Wait()
	defer j.stop.Store(true)
	for _, w := range j.team[1:] {
		helpers.Go(w.deepen)
	}
	lead := j.team[0]
	lead.prover.plies, lead.prover.found = 0, Line{}
	lead.deepen()
	return j.progress
}

// settleMoveLimit also copes with a caller who plays on past the limit.
func (j *job) settleMoveLimit() {
	const gracePlies = 20
	if j.MoveLimit <= 0 {
		j.MoveLimit = math.MaxInt32
	}
	if counted := int(j.History.Last().Counted); counted >= j.MoveLimit {
		j.MoveLimit = counted + gracePlies
	}
	j.fadePerPly = 1 << 15 / j.MoveLimit
}

func (j *job) totalNodes() int64 {
	nodes := j.team[0].nodes
	for _, w := range j.team[1:] {
		nodes += w.sharedNodes.Load()
	}
	return nodes
}

// publish records the best lines, and reports them.
func (w *worker) publish(roots []rootMove) {
	lines := make([]Line, len(roots))
	for i, root := range roots {
		lines[i] = root.Line
	}
	// An unfinished iteration can leave the later lines out of order or unsearched.
	if w.stopped && len(lines) > 1 && w.rootDepth > 1 {
		lines = slices.Clone(w.progress.Lines[:len(lines)])
	}
	progress := Progress{Lines: w.withTableResults(w.withKnownMate(lines)), Nodes: w.totalNodes(), Elapsed: time.Since(w.started)}
	if w.Report != nil {
		progress.PermilleFull = w.table.permilleFull()
	}
	w.report(progress)
}

func (j *job) report(progress Progress) {
	j.progress = progress
	if j.Report != nil {
		j.Report(progress)
	}
}
