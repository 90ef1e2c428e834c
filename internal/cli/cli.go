// Package cli is the command line of the chuhe program, one file per command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/alecthomas/kong"
)

// Exit statuses.
const (
	exitSuccess  = 0
	exitBadInput = 1
	exitBadUsage = 2
)

// usageError marks a mistake in the arguments that only the command can see.
type usageError struct{ error }

// errReported ends a command that has already told the user what was wrong.
var errReported = errors.New("already reported")

// Main runs the command that args name and returns the exit status.
func Main(args []string) int { return MainWithClock(args, time.Now) }

// MainWithClock is Main for tests that set the time of the site that it serves.
func MainWithClock(args []string, now func() time.Time) int {
	return run(context.Background(), args, &console{in: os.Stdin, out: os.Stdout, err: os.Stderr, now: now})
}

func run(ctx context.Context, args []string, con *console) int {
	ctx, done := context.WithCancel(ctx)
	defer done()
	con = con.guarded(args)
	var commands grammar
	answered := false // by --help or --version
	parser := newParser(&commands,
		kong.Writers(unguarded(con.out), con.err),
		kong.Exit(func(int) { answered = true }),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(con),
	)
	launched := len(args) == 0
	if launched {
		args = []string{"serve"} // for its defaults and variables
	}
	command, err := parser.Parse(args)
	switch {
	case answered:
		return exitSuccess
	case err != nil:
		err = usageError{err}
	case launched:
		err = launch(ctx, con, &commands.Serve)
	default:
		err = command.Run()
	}
	status := report(con.err, err)
	if launched && status != exitSuccess {
		holdWindowOpen(con)
	}
	return status
}

// report prints err for the user and returns the matching exit status.
func report(w io.Writer, err error) int {
	switch {
	case err == nil:
		return exitSuccess
	case errors.Is(err, errReported):
		return exitBadInput
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(w, "chuhe: interrupted")
		return exitBadInput
	case errors.As(err, &usageError{}):
		fmt.Fprintf(w, "chuhe: %s\nRun \"chuhe --help\" for usage.\n", err)
		return exitBadUsage
	default:
		fmt.Fprintf(w, "chuhe: %s\n", err)
		return exitBadInput
	}
}
