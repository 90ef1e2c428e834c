package main

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/match"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/openings"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func init() {
	register("match", "Play two engines against each other and estimate A's lead in Elo.", &matchCommand{})
}

type matchCommand struct {
	Engines twoEngines `embed:""`

	Games       int           `help:"Games at most: 200 by default, or 100,000 with --sprt."`
	SPRT        match.SPRT    `name:"sprt" placeholder:"ELO0,ELO1" help:"Stop as soon as A's lead is shown to be one of these."`
	Openings    string        `type:"existingfile" placeholder:"FILE" help:"Moves or a FEN on each line. Random by default."`
	Seed        uint64        `default:"1" help:"Orders and varies the openings."`
	Rules       string        `default:"wxf" help:"The rule set that judges the games."`
	Concurrency int           `default:"1" help:"Games at a time."`
	TimeMargin  time.Duration `default:"0s" help:"By how much a clock may be overstepped."`
	Out         string        `placeholder:"FILE" help:"Save the games as JSON lines, or resume the match in this file."`

	Adjudication match.Adjudication `embed:"" group:"Adjudication"`
}

func (c *matchCommand) Run(ctx context.Context) error {
	config, err := c.config()
	if err != nil {
		return err
	}
	tally, err := match.Run(ctx, config)
	if tally == nil {
		return err
	}
	return errors.Join(err, tally.Report(os.Stdout))
}

func (c *matchCommand) config() (match.Config, error) {
	config := match.Config{
		Players:      c.Engines.players(),
		Seed:         c.Seed,
		Games:        c.Games,
		SPRT:         c.SPRT,
		Adjudication: c.Adjudication,
		TimeMargin:   c.TimeMargin,
		Concurrency:  c.Concurrency,
		Journal:      c.Out,
		Progress:     os.Stderr,
	}
	switch {
	case c.Games < 0 || c.TimeMargin < 0:
		return config, errors.New("--games and --time-margin cannot be negative")
	case c.Concurrency < 1 || c.Concurrency > 1024:
		return config, errors.New("--concurrency must be from 1 to 1024")
	case c.Games == 0 && c.SPRT == match.SPRT{}:
		config.Games = 200
	case c.Games == 0:
		config.Games = 100_000
	}
	var err error
	config.Rules.Set, err = xiangqi.ParseRuleSet(c.Rules)
	if err == nil && c.Openings != "" {
		config.Openings, err = openings.ReadFile(c.Openings, config.Rules)
	}
	return config, err
}
