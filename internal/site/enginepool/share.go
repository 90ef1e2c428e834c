package enginepool

import (
	"context"
)

// share is one user's places in the slots and in their queue.
type share struct {
	places  chan struct{}
	callers int // guarded by Pool.mu
}

// RunFor is Run on behalf of a user. One user can keep every slot busy, but
// then has a single place in the queue, so that a hundred games of theirs do not
// hold up somebody else's one.
func (p *Pool) RunFor(ctx context.Context, user int64, priority Priority, work func() error) error {
	own := p.joinShare(user)
	defer p.leaveShare(user)
	select {
	case own.places <- struct{}{}:
		defer func() { <-own.places }()
		return p.Run(ctx, priority, work)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *Pool) joinShare(user int64) *share {
	p.mu.Lock()
	defer p.mu.Unlock()
	own := p.shares[user]
	if own == nil {
		own = &share{places: make(chan struct{}, p.size+1)}
		p.shares[user] = own
	}
	own.callers++
	return own
}

func (p *Pool) leaveShare(user int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	own := p.shares[user]
	if own.callers--; own.callers == 0 {
		delete(p.shares, user)
	}
}

// heldBack counts the callers who wait for a place of their user's. The caller
// holds p.mu.
func (p *Pool) heldBack() (count int) {
	for _, own := range p.shares {
		count += max(own.callers-cap(own.places), 0)
	}
	return count
}
