// Package enginepool is the site's CPU budget for engine work: a fixed number
// of one-thread engines that callers use in turn.
package enginepool

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/chuhe-xiangqi/chuhe/engine"
)

// Priority decides who gets the next free engine.
type Priority int

// The priorities. Within one, callers are served in order.
const (
	Urgent     Priority = iota // a player waits: the computer's move, a hint
	Background                 // analysis, reviews, mining
)

// defaultSize leaves half of the processors to people's moves.
func defaultSize() int { return max(runtime.GOMAXPROCS(0)/2, 1) }

// Pool lends engines. It is safe for concurrent use.
type Pool struct {
	size    int
	mu      sync.Mutex
	idle    []*engine.Engine // nil stands for one that has not been needed yet
	waiting [Background + 1][]chan *engine.Engine
	shares  map[int64]*share
}

// New returns a pool of so many engines, or of defaultSize for 0.
func New(size int) *Pool {
	if size <= 0 {
		size = defaultSize()
	}
	return &Pool{size: size, idle: make([]*engine.Engine, size), shares: map[int64]*share{}}
}

// Size returns the number of engines.
func (p *Pool) Size() int { return p.size }

// Use waits for an engine and lends it to work, which runs on a thread that
// gives way to the rest of the program. Nothing interrupts a turn, so keep it to
// about a second and queue again for more. The engine remembers others' searches;
// call its Reset where the result must be repeatable.
func (p *Pool) Use(ctx context.Context, priority Priority, work func(*engine.Engine) error) error {
	lent, err := p.take(ctx, priority)
	if err != nil {
		return err
	}
	done := make(chan error)
	go func() {
		// The thread is not unlocked, so it ends here and its low priority with it.
		runtime.LockOSThread()
		lowerThreadPriority()
		done <- p.lend(lent, work)
	}()
	return <-done
}

func (p *Pool) lend(lent *engine.Engine, work func(*engine.Engine) error) (err error) {
	defer func() {
		// Work resumes from stored state, so a crash here would repeat at every start.
		if cause := recover(); cause != nil {
			lent, err = nil, fmt.Errorf("panic in engine work: %v\n%s", cause, debug.Stack())
		}
		p.give(lent)
	}()
	if lent == nil {
		lent = engine.New(engine.Options{})
	}
	return work(lent)
}

// Waiting returns how many callers are in the queue.
func (p *Pool) Waiting() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.waiting[Urgent]) + len(p.waiting[Background]) + p.heldBack()
}

func (p *Pool) take(ctx context.Context, priority Priority) (*engine.Engine, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	turn := make(chan *engine.Engine, 1)
	p.mu.Lock()
	if last := len(p.idle) - 1; last >= 0 {
		turn <- p.idle[last]
		p.idle = p.idle[:last]
	} else {
		p.waiting[priority] = append(p.waiting[priority], turn)
	}
	p.mu.Unlock()

	select {
	case lent := <-turn:
		return lent, nil
	case <-ctx.Done():
		if !p.leaveQueue(priority, turn) {
			p.give(<-turn)
		}
		return nil, ctx.Err()
	}
}

// leaveQueue reports false if the turn has already been given an engine.
func (p *Pool) leaveQueue(priority Priority, turn chan *engine.Engine) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	place := slices.Index(p.waiting[priority], turn)
	if place >= 0 {
		p.waiting[priority] = slices.Delete(p.waiting[priority], place, place+1)
	}
	return place >= 0
}

func (p *Pool) give(lent *engine.Engine) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for priority, queue := range p.waiting {
		if len(queue) > 0 {
			queue[0] <- lent
			p.waiting[priority] = queue[1:]
			return
		}
	}
	p.idle = append(p.idle, lent)
}
