//go:build unix

package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// suspendBetweenWrites makes Ctrl-Z wait for the write in progress, until ctx ends.
// A program that stopped with SQLite's lock in hand would stop the site with it.
func suspendBetweenWrites(ctx context.Context, db *store.DB) {
	asked := make(chan os.Signal, 1)
	signal.Notify(asked, syscall.SIGTSTP)
	go func() {
		defer signal.Stop(asked)
		for {
			select {
			case <-asked:
				db.BetweenWrites(suspend)
			case <-ctx.Done():
				return
			}
		}
	}()
}

// suspend returns when the program is continued. It may run on for a moment
// after Kill has returned.
func suspend() {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	if syscall.Kill(os.Getpid(), syscall.SIGSTOP) == nil {
		<-continued
	}
}
