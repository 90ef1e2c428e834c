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

// defaultSize leaves half of the processors to people's moves.
func defaultSize() int { return max(runtime.GOMAXPROCS(0)/2, 1) }

// Pool lends CPU slots. It is safe for concurrent use.
type Pool struct {
	size    int
	mu      sync.Mutex
	free    int
	waiting [Background + 1][]chan struct{}

	shares, longWork *turns.Queue
}

// New returns a pool of so many slots, or of defaultSize for 0.
func New(size int) *Pool {
	if size <= 0 {
		size = defaultSize()
	}
	return &Pool{size: size, free: size, shares: turns.New(size + 1), longWork: turns.New(1, maxLongWork)}
}

// Size returns the number of slots.
func (p *Pool) Size() int { return p.size }

// Run waits for a slot and lends it to work, which runs on a thread that gives
// way to the rest of the program. Nothing interrupts a turn, so keep it to about
// a second and queue again for more.
func (p *Pool) Run(ctx context.Context, priority Priority, work func() error) error {
	if err := p.take(ctx, priority); err != nil {
		return err
	}
	defer p.giveBack()
	return onLowThread(work)
}

func onLowThread(work func() error) error {
	done := make(chan error)
	go func() {
		// The thread is not unlocked, so it ends here and its low priority with it.
		runtime.LockOSThread()
		lowerThreadPriority()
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

func (p *Pool) take(ctx context.Context, priority Priority) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	turn := make(chan struct{})
	p.mu.Lock()
	if p.free > 0 {
		p.free--
		close(turn)
	} else {
		p.waiting[priority] = append(p.waiting[priority], turn)
	}
	p.mu.Unlock()

	select {
	case <-turn:
		return nil
	case <-ctx.Done():
		if !p.leaveQueue(priority, turn) {
			p.giveBack()
		}
		return ctx.Err()
	}
}

// leaveQueue reports false if the turn has already been given a slot.
func (p *Pool) leaveQueue(priority Priority, turn chan struct{}) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	place := slices.Index(p.waiting[priority], turn)
	if place >= 0 {
		p.waiting[priority] = slices.Delete(p.waiting[priority], place, place+1)
	}
	return place >= 0
}

func (p *Pool) giveBack() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for priority, queue := range p.waiting {
		if len(queue) > 0 {
			close(queue[0])
			p.waiting[priority] = queue[1:]
			return
		}
	}
	p.free++
}
