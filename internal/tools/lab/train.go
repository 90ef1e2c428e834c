package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/choice"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/gamefile"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/train"
)

func init() {
	register("train", "Fit a network to self-play games.", &trainCommand{})
}

type trainCommand struct {
	Games   []string     `arg:"" type:"existingfile" help:"Files from selfplay."`
	Out     string       `required:"" placeholder:"FILE" help:"The network to write. An interrupted run goes on from the checkpoint beside it."`
	From    string       `type:"existingfile" placeholder:"FILE" xor:"start" help:"The network to start from; the built-in one by default."`
	Scratch bool         `xor:"start" help:"Start from random weights."`
	Shape   nnue.Shape   `placeholder:"PARTS" help:"Such as width=512,related=64,material. By default that of the network to start from."`
	Work    trainingWork `embed:""`
	Recipe  train.Recipe `embed:"" group:"Recipe"`
}

func (c *trainCommand) Run(ctx context.Context) (err error) {
	if err := c.Recipe.Validate(); err != nil {
		return err
	}
	options := train.Options{Recipe: c.Recipe, Path: c.Out, Shape: c.Shape, Threads: int(c.Work.Threads), Seed: c.Work.Seed}
	switch {
	case c.Scratch && c.Shape == nnue.Shape{}:
		return errors.New("--scratch needs a --shape")
	case !c.Scratch:
		if options.From, err = networkOrBuiltIn(c.From); err != nil {
			return err
		}
	}
	var games gamefile.Contents
	for _, path := range c.Games {
		if err := games.AddFile(path); err != nil {
			return err
		}
	}
	records, err := readRecords(c.Work.Records)
	if err != nil {
		return err
	}
	options.Choices = choice.Collect(records)
	fmt.Fprintf(os.Stderr, "%d positions, %d played moves\n", games.Positions, len(options.Choices))
	started := time.Now()
	options.Progress = func(e train.Epoch) {
		fmt.Fprintf(os.Stderr, "%v, after %v\n", e, time.Since(started).Round(time.Second))
	}
	return train.Run(ctx, games.Records, options)
}
