// Lab holds the project's own tools for measuring and training. See
// docs/measurement.md.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

// commands is filled by the file of each command, through register.
var commands []kong.Option

// register adds a command whose Run method may ask for a context.Context,
// which ends on Ctrl-C.
func register(name, help string, command any) {
	commands = append(commands, kong.DynamicCommand(name, help, "", command))
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills at once

	command := kong.Parse(&struct{}{}, append(commands,
		kong.Name("lab"),
		kong.Description("Measure and train Chuhe."),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
	)...)
	command.FatalIfErrorf(command.Run())
}
