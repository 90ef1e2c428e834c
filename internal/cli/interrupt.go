package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// untilInterrupted returns a context that Ctrl-C, SIGTERM or the closing of the
// window ends, so that a command can tidy up. A second Ctrl-C or SIGTERM ends the
// program at once.
func untilInterrupted(ctx context.Context) (context.Context, context.CancelFunc) {
	ending := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		ending = append(ending, syscall.SIGHUP)
	}
	heard := make(chan os.Signal, 1)
	signal.Notify(heard, ending...)
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		select {
		case <-heard:
			// A closing window may send SIGHUP twice, and also ends a program that
			// reads our output. Neither must cut the tidying short.
			signal.Ignore(syscall.SIGHUP, syscall.SIGPIPE)
		case <-ctx.Done():
		}
		signal.Stop(heard)
		cancel()
	}()
	return ctx, cancel
}
