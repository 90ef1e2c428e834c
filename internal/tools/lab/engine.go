package main

import (
	"context"
	"os"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/search"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/player"
)

func init() {
	register("engine", "Run the tuning build of the engine, with the search's constants as options.", &engineCommand{})
}

type engineCommand struct{}

func (engineCommand) Run(ctx context.Context) error {
	// Waiting for a command cannot be interrupted.
	defer context.AfterFunc(ctx, func() { os.Exit(1) })()
	return uci.ServeTunable(ctx, os.Stdin, os.Stdout, search.Constants())
}

// ownEngine returns this program's engine as a player.
func ownEngine(settings player.Settings) (player.Player, error) {
	program, err := os.Executable()
	return player.Player{Command: program, Arguments: []string{"engine"}, Settings: settings}, err
}
