package operations

import (
	"testing"

	"golang.org/x/sys/unix"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// A limit on the size of the process's files makes its writes fail as on a full
// disk, and needs no privileges.
func TestPlayResumesWhenTheDiskHasRoomAgain(t *testing.T) {
	node := startNode(t, "--db", storetest.SQLite(t))
	var usual unix.Rlimit
	must.Succeed(t, unix.Prlimit(node.PID(), unix.RLIMIT_FSIZE, nil, &usual))
	limit := func(size uint64) func() {
		return func() {
			must.Succeed(t, unix.Prlimit(node.PID(), unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: usual.Max}, nil))
		}
	}
	playThroughOutage(t, node, limit(0), limit(usual.Cur))
}
