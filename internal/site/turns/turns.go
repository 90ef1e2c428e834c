// Package turns shares something scarce so that one caller's many requests do not
// hold up another's one.
package turns

import (
	"context"
	"slices"
	"sync"
)

// Queue is a series of gates. Each lets only so many callers with the same key
// past at a time, in the order of their arrival. With a gate for each user before
// a gate for everyone, a user has only a few places in the common queue, however
// much they ask for. It is safe for concurrent use.
type Queue struct {
	places []int // by gate

	mu    sync.Mutex
	lines map[lineID]*line
}

type lineID struct {
	gate int
	key  string
}

// A line is the callers with one key, at one gate or past it.
type line struct {
	passed  chan struct{}
	callers int // guarded by Queue.mu
}

// New returns a queue whose gates have so many places for each key.
func New(places ...int) *Queue {
	return &Queue{places: places, lines: map[lineID]*line{}}
}

// Take waits until the caller is past all the gates, given a key for each. Unless
// ctx ends first, the caller must call done, once.
func (q *Queue) Take(ctx context.Context, keys ...string) (done func(), err error) {
	var exits []func()
	done = func() {
		for _, exit := range slices.Backward(exits) {
			exit()
		}
	}
	for gate := range q.places {
		exit, err := q.pass(ctx, lineID{gate, keys[gate]})
		if err != nil {
			done()
			return nil, err
		}
		exits = append(exits, exit)
	}
	return done, nil
}

func (q *Queue) pass(ctx context.Context, id lineID) (exit func(), err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	own := q.join(id)
	select {
	case own.passed <- struct{}{}:
		return func() {
			<-own.passed
			q.leave(id)
		}, nil
	case <-ctx.Done():
		q.leave(id)
		return nil, ctx.Err()
	}
}

func (q *Queue) join(id lineID) *line {
	q.mu.Lock()
	defer q.mu.Unlock()
	own := q.lines[id]
	if own == nil {
		own = &line{passed: make(chan struct{}, q.places[id.gate])}
		q.lines[id] = own
	}
	own.callers++
	return own
}

func (q *Queue) leave(id lineID) {
	q.mu.Lock()
	defer q.mu.Unlock()
	own := q.lines[id]
	if own.callers--; own.callers == 0 {
		delete(q.lines, id)
	}
}

// Waiting returns how many callers are held at a gate.
func (q *Queue) Waiting() (count int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, own := range q.lines {
		count += max(own.callers-cap(own.passed), 0)
	}
	return count
}
