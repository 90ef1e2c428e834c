package jobs

import (
	"context"
	"errors"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// SideBySide is for jobs that mostly wait for another computer. A node does many
// of them at once, but only a few for any one owner. So an owner who is slow to
// answer holds up nobody else.
type SideBySide struct{ InAll, PerOwner int }

// drainSideBySide does jobs until none is free, and returns when all have ended.
func (q *Queue) drainSideBySide(ctx context.Context, worker Worker) (failure error) {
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
	worker  Worker
	running int
	byOwner map[int64]int
	ended   chan ending
}

type ending struct {
	owner int64
	err   error
}

func (b *batch) startFreeJobs(ctx context.Context) error {
	for ctx.Err() == nil && b.running < b.worker.SideBySide.InAll {
		lease, err := b.queue.claim(ctx, b.worker.Kind, b.busyOwners())
		if errors.Is(err, store.ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		b.running++
		b.byOwner[lease.owner]++
		go func() { b.ended <- ending{lease.owner, b.queue.attempt(ctx, b.worker, lease)} }()
	}
	return ctx.Err()
}

func (b *batch) busyOwners() (owners []int64) {
	for owner, running := range b.byOwner {
		if running >= b.worker.SideBySide.PerOwner {
			owners = append(owners, owner)
		}
	}
	return owners
}
