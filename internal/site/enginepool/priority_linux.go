package enginepool

import "syscall"

const niceness = 10

// LowerThreadPriority makes the calling thread, and any process that it starts, give way
// to the rest of the program. It relies on Linux keeping a priority for each thread.
func LowerThreadPriority() {
	thread := syscall.Gettid()
	if thread == syscall.Getpid() {
		return // the main thread is never discarded, and stands for the process
	}
	// The system call gives 20 minus the nice value. A failure only costs latency.
	if inverse, err := syscall.Getpriority(syscall.PRIO_PROCESS, thread); err == nil {
		syscall.Setpriority(syscall.PRIO_PROCESS, thread, 20-inverse+niceness)
	}
}
