package uci

import (
	"context"
	"runtime/debug"
	"slices"
	"sync/atomic"

	"github.com/chuhe-xiangqi/chuhe/engine"
)

// worker runs everything that touches the engine, in order, on one goroutine.
// The session thus keeps reading, and "stop" and "isready" get through even
// when a GUI has sent its next search early.
type worker struct {
	ctx   context.Context
	queue chan func()
	done  chan struct{}
	jobs  []*job // unfinished ones, as far as the session knows

	// These belong to the worker's goroutine.
	engine *engine.Engine
	setup  setup
}

// job is work that the GUI can stop.
type job struct {
	ctx         context.Context
	cancel      context.CancelFunc
	endless     bool          // it has no limit of its own
	ponderHit   chan struct{} // nil unless it began by pondering
	drawOffered atomic.Bool
	finished    atomic.Bool
}

func (j *job) pondering() bool {
	if j.ponderHit == nil {
		return false
	}
	select {
	case <-j.ponderHit:
		return false
	default:
		return true
	}
}

// maxQueued is how many commands may wait before the session stops reading.
const maxQueued = 256

func startWorker(ctx context.Context) *worker {
	w := &worker{ctx: ctx, queue: make(chan func(), maxQueued), done: make(chan struct{})}
	go func() {
		defer close(w.done)
		for task := range w.queue {
			task()
		}
	}()
	return w
}

// start queues a job. Earlier ones that would never end are stopped.
func (w *worker) start(j *job, run func()) {
	w.stopEndless()
	w.forgetFinished()
	j.ctx, j.cancel = context.WithCancel(w.ctx)
	w.jobs = append(w.jobs, j)
	w.queue <- func() {
		run()
		j.finished.Store(true)
		j.cancel()
	}
}

// prepare queues building an engine with the setup, unless there is one.
func (w *worker) prepare(setup setup) {
	w.offer(func() { w.engineWith(setup) })
}

// reset queues forgetting all that earlier searches have learnt.
func (w *worker) reset() {
	w.offer(func() {
		if w.engine != nil {
			w.engine.Reset()
		}
	})
}

// offer queues a short task, making room if an endless job blocks the queue.
func (w *worker) offer(task func()) {
	if len(w.queue) == cap(w.queue) {
		w.stopEndless()
	}
	w.queue <- task
}

// engineWith may be called only from a queued task.
func (w *worker) engineWith(setup setup) *engine.Engine {
	if w.engine != nil && w.setup != setup {
		w.engine = nil
		debug.FreeOSMemory() // there may be room for either table, and not for both
	}
	if w.engine == nil {
		w.engine, w.setup = setup.newEngine(), setup
	}
	return w.engine
}

// wait returns when everything queued is done.
func (w *worker) wait() {
	reached := make(chan struct{})
	w.offer(func() { close(reached) })
	<-reached
}

func (w *worker) busy() bool {
	w.forgetFinished()
	return len(w.jobs) > 0
}

func (w *worker) forgetFinished() {
	w.jobs = slices.DeleteFunc(w.jobs, func(j *job) bool { return j.finished.Load() })
}

func (w *worker) ponderHit(drawOffered bool) {
	for _, j := range w.jobs {
		if j.pondering() {
			j.drawOffered.Store(drawOffered)
			close(j.ponderHit)
		}
	}
}

func (w *worker) stop() {
	for _, j := range w.jobs {
		j.cancel()
	}
}

func (w *worker) stopEndless() {
	for _, j := range w.jobs {
		if j.endless || j.pondering() {
			j.cancel()
		}
	}
}

// close finishes the jobs that can finish and ends the goroutine.
func (w *worker) close() {
	w.stopEndless()
	close(w.queue)
	<-w.done
}
