package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"golang.org/x/time/rate"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/selfplay"
)

func init() {
	register("selfplay", "Make training data from games of the engine against itself.", &selfplayCommand{})
}

type selfplayCommand struct {
	Out     string   `arg:"" help:"The file to fill. An interrupted run goes on where it stopped."`
	Samples int64    `default:"1000000" help:"Positions that the file should hold in the end."`
	Nodes   int64    `default:"1000" help:"Nodes after which a search starts no further iteration."`
	Network string   `type:"existingfile" placeholder:"FILE" xor:"evaluation" help:"The network to play with; the built-in one by default."`
	Hand    bool     `xor:"evaluation" help:"Play with the hand-written evaluation."`
	Records *os.File `placeholder:"FILE" help:"Output of 'chuhe convert --to json'; games start anywhere along these."`
	Threads int      `default:"1" help:"Games at a time."`
	Seed    uint64   `default:"1" help:"Give each file its own."`
}

func (c *selfplayCommand) Run(ctx context.Context) (err error) {
	if c.Nodes < 1 || c.Threads < 1 || c.Threads > 256 {
		return errors.New("--nodes must be positive, and --threads from 1 to 256")
	}
	options := selfplay.Options{Path: c.Out, Samples: c.Samples, Nodes: c.Nodes, Threads: c.Threads, Seed: c.Seed}
	if options.Network, err = c.network(); err != nil {
		return err
	}
	if options.Starts, err = readRecords(c.Records); err != nil {
		return err
	}
	sometimes, started := rate.Sometimes{Interval: 30 * time.Second}, time.Now()
	options.Progress = func(samples int64) {
		sometimes.Do(func() {
			fmt.Fprintf(os.Stderr, "%d of %d positions after %v\n", samples, c.Samples, time.Since(started).Round(time.Second))
		})
	}
	return selfplay.Run(ctx, options)
}

func (c *selfplayCommand) network() (*nnue.Network, error) {
	if c.Hand {
		return nil, nil
	}
	if c.Network == "" {
		return nnue.Embedded(), nil
	}
	return readNetwork(c.Network)
}
