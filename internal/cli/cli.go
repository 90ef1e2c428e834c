// Package cli is the command line of the chuhe program, one file per command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/alecthomas/kong"
)

// Exit statuses.
const (
	exitSuccess  = 0
	exitBadInput = 1
	exitBadUsage = 2
)

// commands is the grammar. Each group is declared beside its commands.
type commands struct {
	siteCommands
	terminalCommands
	rulesCommands
	recordCommands
	pictureCommands
	libraryCommands
	reviewCommands
	adminCommands
	engineCommands
}

// console holds a command's streams. Results go to out; progress, warnings
// and errors go to err. A command's Run method may ask for a *console and a
// context.Context.
type console struct {
	in  io.Reader
	out io.Writer
	err io.Writer
}

// usageError marks a mistake in the arguments that only the command can see.
type usageError struct{ error }

// errReported ends a command that has already told the user what was wrong.
var errReported = errors.New("already reported")

// Main runs the command that args name and returns the exit status.
func Main(args []string) int {
	return run(context.Background(), args, &console{in: os.Stdin, out: os.Stdout, err: os.Stderr})
}

func run(ctx context.Context, args []string, con *console) int {
	helpShown := false
	parser := kong.Must(&commands{},
		kong.Name("chuhe"),
		kong.Description("Learn, play, study and host xiangqi (Chinese chess)."),
		kong.Writers(con.out, con.err),
		kong.Exit(func(int) { helpShown = true }),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(con),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
	)
	command, err := parser.Parse(args)
	if helpShown {
		return exitSuccess
	}
	if err != nil {
		err = usageError{err}
	} else {
		err = command.Run()
	}
	return report(con.err, err)
}

// report prints err for the user and returns the matching exit status.
func report(w io.Writer, err error) int {
	switch {
	case err == nil:
		return exitSuccess
	case errors.Is(err, errReported):
		return exitBadInput
	case errors.As(err, &usageError{}):
		fmt.Fprintf(w, "chuhe: %v\nRun \"chuhe --help\" for usage.\n", err)
		return exitBadUsage
	default:
		fmt.Fprintf(w, "chuhe: %v\n", err)
		return exitBadInput
	}
}
