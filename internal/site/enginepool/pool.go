// Package enginepool is the site's CPU budget for engine work. A Pool lends a
// fixed number of slots, each good for one busy thread, and Searchers supplies
// the engines that use them.
package enginepool

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/chuhe-xiangqi/chuhe/internal/site/turns"
)

// Priority decides who gets the next free slot.
type Priority int

// The priorities. Within one, callers are served in order.
const (
	Urgent     Priority = iota // a player waits: the computer's move, a hint
	Background                 // analysis, reviews, mining
)

// DefaultSize leaves half of the processors to people's moves.
func DefaultSize() int { return max(runtime.GOMAXPROCS(0)/2, 1) }

// Pool lends CPU slots. It is safe for concurrent use.
type Pool struct {
	size    int
	mu      sync.Mutex
	free    int
	waiting [Background + 1][]*claim

	shares, longWork *turns.Queue
}

// claim is a caller's place in the queue.
type claim struct {
	slots   int
	granted chan struct{}
}

// New returns a pool of so many slots, or of DefaultSize for 0.
func New(size int) *Pool {
	if size <= 0 {
		size = DefaultSize()
	}
	return &Pool{size: size, free: size, shares: turns.New(size + 1), longWork: turns.New(1, maxLongWork)}
}

// Size returns the number of slots.
func (p *Pool) Size() int { return p.size }

// Run waits for a slot and lends it to work, which runs on a thread that gives
// way to the rest of the program. Nothing interrupts a turn, so keep it to about
// a second and queue again for more.
func (p *Pool) Run(ctx context.Context, priority Priority, work func() error) error {
	return p.runOn(ctx, priority, 1, work)
}

// runOn is Run for work that keeps several threads busy.
func (p *Pool) runOn(ctx context.Context, priority Priority, slots int, work func() error) error {
	if err := p.take(ctx, priority, slots); err != nil {
		return err
	}
	defer p.giveBack(slots)
	return onLowThread(work)
}

func onLowThread(work func() error) error {
	done := make(chan error)
	go func() {
		// The thread is not unlocked, so it ends here and its low priority with it.
		runtime.LockOSThread()
		LowerThreadPriority()
		done <- recovering(work)
	}()
	return <-done
}

func recovering(work func() error) (err error) {
	defer func() {
		// Work resumes from stored state, so a crash here would repeat at every start.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in engine work: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}

// Waiting returns how many callers are in the queue.
func (p *Pool) Waiting() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.waiting[Urgent]) + len(p.waiting[Background]) + p.shares.Waiting()
}

// Wanted reports whether work of that priority is waiting for a slot.
func (p *Pool) Wanted(priority Priority) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.waiting[priority]) > 0
}

func (p *Pool) take(ctx context.Context, priority Priority, slots int) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	turn := &claim{slots: slots, granted: make(chan struct{})}
	p.mu.Lock()
	p.waiting[priority] = append(p.waiting[priority], turn)
	p.grant()
	p.mu.Unlock()

	select {
	case <-turn.granted:
		return nil
	case <-ctx.Done():
		p.withdraw(priority, turn)
		return ctx.Err()
	}
}

// withdraw also serves for a turn that has been given its slots meanwhile.
func (p *Pool) withdraw(priority Priority, turn *claim) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if place := slices.Index(p.waiting[priority], turn); place >= 0 {
		p.waiting[priority] = slices.Delete(p.waiting[priority], place, place+1)
	} else {
		p.free += turn.slots
	}
	p.grant()
}

func (p *Pool) giveBack(slots int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.free += slots
	p.grant()
}

// grant lets nobody pass a claim that does not fit yet, or a wide one might wait for ever.
func (p *Pool) grant() {
	for priority := range p.waiting {
		for len(p.waiting[priority]) > 0 {
			next := p.waiting[priority][0]
			if next.slots > p.free {
				return
			}
			p.free -= next.slots
			p.waiting[priority] = p.waiting[priority][1:]
			close(next.granted)
		}
	}
}
