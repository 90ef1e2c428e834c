package main

import (
	"context"
	"errors"
	"os"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/improve"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/selfplay"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/train"
)

func init() {
	register("improve", "Make ever stronger networks: play, train and hold a match, in turn.", &improveCommand{})
}

type improveCommand struct {
	Folder      string          `arg:"" help:"Where the run keeps its files. The same command goes on where it stopped."`
	Generations int             `help:"Stop once the folder holds so many. By default it goes on until interrupted."`
	From        string          `type:"existingfile" placeholder:"FILE" help:"The network with which a new folder starts; the built-in one by default."`
	Shape       nnue.Shape      `placeholder:"PARTS" help:"Grow the next network to this shape, such as width=512,related=64,material."`
	Window      int64           `default:"40000000" help:"Train on the newest files of games that hold this many positions."`
	Amount      selfplay.Amount `embed:""`
	Tables      labelTables     `embed:""`
	Work        trainingWork    `embed:""`
	Recipe      train.Recipe    `embed:"" group:"Recipe"`
	Gate        ownMatch        `embed:"" prefix:"gate." group:"The match that a new network must win"`
	GateGames   int             `name:"gate.games" default:"400" group:"The match that a new network must win" help:"Games."`
}

func (c *improveCommand) Run(ctx context.Context) (err error) {
	if c.Window < 1 || c.GateGames < 2 || c.Generations < 0 {
		return errors.New("--window must be positive, --gate.games at least 2, and --generations cannot be negative")
	}
	if err := errors.Join(c.Amount.Validate(), c.Recipe.Validate()); err != nil {
		return err
	}
	options := improve.Options{
		Folder:      c.Folder,
		Generations: c.Generations,
		Shape:       c.Shape,
		Window:      c.Window,
		Amount:      c.Amount,
		Recipe:      c.Recipe,
		Threads:     int(c.Work.Threads),
		Seed:        c.Work.Seed,
		Progress:    os.Stderr,
	}
	if options.Gate, err = c.Gate.config(); err != nil {
		return err
	}
	options.Gate.Games = c.GateGames
	if options.First, err = networkOrBuiltIn(c.From); err != nil {
		return err
	}
	if options.Tables, err = c.Tables.open(); err != nil {
		return err
	}
	if options.Records, err = readRecords(c.Work.Records); err != nil {
		return err
	}
	return improve.Run(ctx, options)
}
