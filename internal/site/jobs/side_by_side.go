package jobs

import (
	"context"
	"errors"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// SideBySide is a worker for jobs that mostly wait for another computer. A node
// does many of them at once, but only a few for any one owner. So an owner who is
// slow to answer holds up nobody else.
type SideBySide struct {
	Worker
	InAll, PerOwner int
}

// LoopSideBySide is Loop for such a worker. A node repeats it once.
func (q *Queue) LoopSideBySide(worker SideBySide) Loop {
	loop := q.Loop(worker.Worker)
	loop.Task = func(ctx context.Context) error { return q.DrainSideBySide(ctx, worker) }
	return loop
}

// DrainSideBySide does jobs until none is free, and returns when all have ended.
func (q *Queue) DrainSideBySide(ctx context.Context, worker SideBySide) (failure error) {
	announced := make(chan struct{}, 1)
	defer q.DB.Subscribe(worker.Kind.topic(), announced)()
	batch := batch{queue: q, worker: worker, byOwner: map[int64]int{}, ended: make(chan ending)}
	for {
		if failure == nil {
			failure = batch.startFreeJobs(ctx)
		}
		if batch.running == 0 {
			return failure
		}
		select {
		case end := <-batch.ended:
			batch.running--
			if batch.byOwner[end.owner]--; batch.byOwner[end.owner] == 0 {
				delete(batch.byOwner, end.owner)
			}
			if failure == nil && !errors.Is(end.err, ErrLeaseLost) {
				failure = end.err
			}
		case <-announced:
		case <-time.After(pollInterval):
		}
	}
}

// batch counts the jobs that are under way.
type batch struct {
	queue   *Queue
	worker  SideBySide
	running int
	byOwner map[int64]int
	ended   chan ending
}

type ending struct {
	owner int64
	err   error
}

func (b *batch) startFreeJobs(ctx context.Context) error {
	for ctx.Err() == nil && b.running < b.worker.InAll {
		lease, err := b.queue.claim(ctx, b.worker.Kind, b.busyOwners())
		if errors.Is(err, store.ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		owner := lease.owner
		b.running++
		b.byOwner[owner]++
		// These owners take no turns, whose end would lock all the jobs of one.
		lease.owner = 0
		go func() { b.ended <- ending{owner, b.queue.attempt(ctx, b.worker.Worker, lease)} }()
	}
	return ctx.Err()
}

func (b *batch) busyOwners() (owners []int64) {
	for owner, running := range b.byOwner {
		if running >= b.worker.PerOwner {
			owners = append(owners, owner)
		}
	}
	return owners
}
