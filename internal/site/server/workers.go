package server

import "sync"

// maxIdleWorkers covers the moves of a tenth of a second on a full site. With fewer,
// each brief delay would start new workers just when there is no time to spare.
const maxIdleWorkers = 2048

// workers runs tasks at once, on goroutines that are used again and again.
// Storing and sending a move grows a goroutine's stack to about 16 KB. Were that
// done on each socket's own goroutines, 10,000 sockets would hold 350 MB of
// stacks for the collector to scan, shrink and grow again.
type workers struct {
	mu      sync.Mutex
	idle    []chan func()
	stopped bool
}

func (w *workers) run(task func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if last := len(w.idle) - 1; last >= 0 {
		w.idle[last] <- task
		w.idle = w.idle[:last]
		return
	}
	go w.work(task)
}

func (w *workers) work(task func()) {
	next := make(chan func(), 1)
	for ; task != nil; task = <-next {
		task()
		if !w.rest(next) {
			return
		}
	}
}

// rest reports whether the worker should wait for another task.
func (w *workers) rest(next chan func()) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.stopped || len(w.idle) >= maxIdleWorkers {
		return false
	}
	w.idle = append(w.idle, next)
	return true
}

// stop ends the idle workers, and the others when they are done.
func (w *workers) stop() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, next := range w.idle {
		close(next)
	}
	w.idle, w.stopped = nil, true
}
