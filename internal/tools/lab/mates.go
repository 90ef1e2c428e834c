package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/mates"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/player"
)

func init() {
	register("mates", "Count the mating problems that an engine solves, in 500ms each by default.", &matesCommand{})
}

type matesCommand struct {
	Engine   string          `arg:"" help:"A program, or a program and its arguments in quotes."`
	Problems string          `arg:"" type:"existingfile" help:"JSON lines with fen, solution and all_checks."`
	MaxPlies int             `default:"19" help:"Leave out problems with a longer solution."`
	Settings player.Settings `embed:""`
}

func (c *matesCommand) Run(ctx context.Context) error {
	file, err := os.Open(c.Problems)
	if err != nil {
		return err
	}
	defer file.Close()
	problems, err := mates.Read(file, c.MaxPlies)
	if err != nil {
		return fmt.Errorf("%s: %w", c.Problems, err)
	}
	settings := c.Settings.Over(player.Settings{MoveTime: 500 * time.Millisecond})
	return mates.Run(ctx, player.Player{Command: c.Engine, Settings: settings}, problems, os.Stdout)
}
