//go:build unix

package memory

import (
	"math"
	"syscall"
)

// tryReserving asks for memory and gives it back untouched, which shows limits
// such as that of "ulimit -v".
func tryReserving(bytes uint64) error {
	memory, err := syscall.Mmap(-1, 0, int(min(bytes, math.MaxInt)), syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	if err != nil {
		return err
	}
	return syscall.Munmap(memory)
}
