// Package memory says whether this machine can hold a large table. Go ends a
// program that runs out of memory, so the question has to be asked beforehand.
package memory

import (
	"fmt"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// otherMB is what the program needs beside its table, with some to spare.
const otherMB = 64

// RoomForTable says why this machine cannot hold a table, if it cannot.
func RoomForTable(megabytes int) error {
	needed := uint64(megabytes+otherMB) << 20
	for _, ask := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup} {
		if limit, err := ask(); err == nil && needed > limit {
			return fmt.Errorf("a table of %d MB does not fit in this machine's %d MB of memory", megabytes, limit>>20)
		}
	}
	if err := tryReserving(needed); err != nil {
		return fmt.Errorf("the system refuses the memory for a table of %d MB: %w", megabytes, err)
	}
	return nil
}
