package engine

import (
	"cmp"
	"fmt"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/search"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Limits says what to search and for how long. The search ends at the first
// limit reached. With none, it goes on until its context ends, it has settled
// a mate, or it reaches depth 100; a context that cannot end is then refused.
type Limits struct {
	// Depth is in plies.
	Depth int
	// Nodes counts the positions visited.
	Nodes int64
	// MoveTime is the longest that the search may take.
	MoveTime time.Duration
	// Mate ends the search on finding a mate in at most so many moves, or at
	// depth 2*Mate+10 without one.
	Mate int
	// Clock lets the engine choose how much of its time to use.
	Clock Clock

	// Lines is the number of best lines wanted; zero means one.
	Lines int
	// Only, if not empty, lists the moves to choose from. Exclude forbids moves.
	Only, Exclude []xiangqi.Move

	// Level, from 1 to MaxLevel, limits the strength, and with it the length of
	// the search. Zero means full strength.
	Level int
	// Seed varies a level's play. With one seed, a level repeats its games.
	Seed uint64

	// Tables, if not nil, give the engine perfect play in their endings. Levels
	// below MaxLevel leave them aside.
	Tables *Tables

	// PonderHit, if not nil, keeps MoveTime and Clock from running until it is closed.
	PonderHit <-chan struct{}
	// Report, if not nil, gets each line as it deepens, on the goroutine that called Search.
	Report func(Line)
}

// Clock is the time of the side to move. It applies if Remaining is positive.
type Clock struct {
	Remaining, Increment time.Duration
	// MovesToGo is the number of moves until more time is added; zero if none is.
	MovesToGo int
	// Overhead is the time that each move loses outside the engine.
	Overhead time.Duration
}

func (l Limits) validate() error {
	if l.Level < 0 || l.Level > MaxLevel {
		return fmt.Errorf("engine: level %d is not from 1 to %d", l.Level, MaxLevel)
	}
	if l.Depth < 0 || l.Nodes < 0 || l.MoveTime < 0 || l.Mate < 0 || l.Lines < 0 {
		return fmt.Errorf("engine: a negative limit: depth %d, nodes %d, move time %v, mate %d, lines %d",
			l.Depth, l.Nodes, l.MoveTime, l.Mate, l.Lines)
	}
	return nil
}

func (l Limits) bounded() bool {
	return l.Depth > 0 || l.Nodes > 0 || l.MoveTime > 0 || l.Mate > 0 || l.Clock.Remaining > 0 || l.Level > 0
}

func (l Limits) apply(task *search.Task, moveNumber int) {
	task.Lines = l.Lines
	task.Limits = search.Limits{Depth: l.Depth, Nodes: l.Nodes, Time: l.MoveTime, Mate: l.Mate, PonderHit: l.PonderHit}
	if c := l.Clock; c.Remaining > 0 {
		soft, hard := search.Budget(c.Remaining, c.Increment, c.Overhead, c.MovesToGo)
		task.SoftTime, task.Time = soft, tighter(task.Time, hard)
	}
	if l.Level == 0 || l.Level == MaxLevel {
		task.Tables = l.Tables.current()
	}
	if l.Level > 0 {
		levels[l.Level].apply(task, l.Seed, moveNumber)
	}
}

// tighter returns the lesser of two limits, where zero is no limit.
func tighter[T cmp.Ordered](a, b T) T {
	var none T
	if a == none || b == none {
		return max(a, b)
	}
	return min(a, b)
}
