package retrograde

import (
	"context"
	"sync"
	"sync/atomic"
)

// chunkFrames is how many frames a thread takes at a time.
const chunkFrames = 1024

// chunk is a run of frames.
type chunk struct{ number, first, end int }

func (s *Solver) chunks() int { return (s.Frames + chunkFrames - 1) / chunkFrames }

// eachChunk shares all the frames out among the threads.
func (s *Solver) eachChunk(ctx context.Context, visit func(chunk)) error {
	return s.crew.Each(ctx, s.chunks(), func(number int) {
		first := number * chunkFrames
		visit(chunk{number, first, min(first+chunkFrames, s.Frames)})
	})
}

// Crew is the threads that do some work.
type Crew struct {
	// Threads is at least one.
	Threads int
	// Pause, if not nil, is called often, by every thread. The work waits for
	// it to return, and stops if it fails.
	Pause func(context.Context) error
}

// Each does the tasks numbered from 0 to tasks-1, unless it has to stop.
func (c Crew) Each(ctx context.Context, tasks int, do func(task int)) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var begun atomic.Int64
	work := func() {
		for ctx.Err() == nil {
			task := int(begun.Add(1) - 1)
			if task >= tasks {
				return
			}
			do(task)
			if c.Pause == nil {
				continue
			}
			if err := c.Pause(ctx); err != nil {
				stop(err)
			}
		}
	}
	var helpers sync.WaitGroup
	for range min(c.Threads, tasks) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
	return context.Cause(ctx)
}

// frameSet is a set of frames that several threads may add to.
type frameSet []atomic.Uint64

func newFrameSet(frames int) frameSet { return make(frameSet, frames/64+1) }

func (s frameSet) has(frame int) bool { return s[frame>>6].Load()>>(frame&63)&1 != 0 }

func (s frameSet) add(frame int) {
	if !s.has(frame) {
		s[frame>>6].Or(1 << (frame & 63))
	}
}
