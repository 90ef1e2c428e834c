//go:build unix

package improve

import (
	"syscall"
	"time"
)

// processorTime returns what this process and its finished children have used.
// The clock would overstate a run that gives way to other work.
func processorTime() (used time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		if syscall.Getrusage(who, &usage) == nil {
			used += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
		}
	}
	return used
}
