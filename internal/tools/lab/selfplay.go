package main

import (
	"context"
	"errors"
	"os"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/selfplay"
)

func init() {
	register("selfplay", "Make training data from games of the engine against itself.", &selfplayCommand{})
}

type selfplayCommand struct {
	Out     string          `arg:"" help:"The file to fill. An interrupted run goes on where it stopped."`
	Amount  selfplay.Amount `embed:""`
	Network string          `type:"existingfile" placeholder:"FILE" help:"The network to play with; the built-in one by default."`
	Follow  bool            `help:"Score the positions of the records themselves, and play no games."`
	Tables  labelTables     `embed:""`
	Work    trainingWork    `embed:""`
}

func (c *selfplayCommand) Run(ctx context.Context) (err error) {
	if err := c.Amount.Validate(); err != nil {
		return err
	}
	if c.Follow && c.Work.Records == nil {
		return errors.New("--follow needs --records")
	}
	options := selfplay.Options{Amount: c.Amount, Path: c.Out, Threads: int(c.Work.Threads), Seed: c.Work.Seed, Progress: os.Stderr}
	if options.Network, err = networkOrBuiltIn(c.Network); err != nil {
		return err
	}
	if options.Tables, err = c.Tables.open(); err != nil {
		return err
	}
	if options.Records, err = readRecords(c.Work.Records); err != nil {
		return err
	}
	if c.Follow {
		return selfplay.Follow(ctx, options)
	}
	return selfplay.Run(ctx, options)
}
