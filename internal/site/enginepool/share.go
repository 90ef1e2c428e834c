package enginepool

import (
	"context"
	"fmt"
	"time"
)

const (
	// maxLongWork is how many callers of RunLong may have begun. Each keeps its
	// memory while it waits for a slot.
	maxLongWork = 4

	// longWorkTurn is how long such work keeps its slot from other background work.
	longWorkTurn = 250 * time.Millisecond
)

// RunFor is Run on behalf of a user. One user can keep every slot busy, but
// then has a single place in each priority's queue, so that a hundred games of
// theirs do not hold up somebody else's one.
func (p *Pool) RunFor(ctx context.Context, user int64, priority Priority, work func() error) error {
	return p.inShare(ctx, user, priority, func() error { return p.Run(ctx, priority, work) })
}

func (p *Pool) inShare(ctx context.Context, user int64, priority Priority, run func() error) error {
	done, err := p.shares.Take(ctx, fmt.Sprint(user, priority))
	if err != nil {
		return err
	}
	defer done()
	return run()
}

// RunLong is for background work that cannot be cut into turns beforehand, of
// which a visitor runs one at a time. The work must call giveWay every few
// milliseconds, and stop if that fails. It lends the slot to whoever is waiting,
// and fails once ctx has ended.
func (p *Pool) RunLong(ctx context.Context, visitor string, work func(giveWay func() error) error) error {
	done, err := p.longWork.Take(ctx, visitor, "")
	if err != nil {
		return err
	}
	defer done()
	if err := p.take(ctx, Background, 1); err != nil {
		return err
	}
	held, began := true, time.Now()
	defer func() {
		if held {
			p.giveBack(1)
		}
	}()
	giveWay := func() error {
		if !held || !p.Wanted(Urgent) && (time.Since(began) < longWorkTurn || !p.Wanted(Background)) {
			return ctx.Err()
		}
		p.giveBack(1)
		err := p.take(ctx, Background, 1)
		held, began = err == nil, time.Now()
		return err
	}
	return onLowThread(func() error { return work(giveWay) })
}
