package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/search"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/match"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/tune"
)

func init() {
	register("tune", "Tune the search's constants by SPSA, and print them.", &tuneCommand{})
}

type tuneCommand struct {
	State     string      `arg:"" help:"The file that keeps the run's state. The same command goes on where it stopped."`
	Constants []string    `arg:"" optional:"" help:"The constants to tune; all by default."`
	Rounds    int         `default:"1000" help:"Rounds."`
	Games     int         `default:"16" help:"Games in a round."`
	Nudge     float64     `default:"0.2" help:"The share of its value by which a constant is nudged. A short run needs wide nudges."`
	Rate      float64     `default:"0.01" help:"The share of its nudge by which a constant moves for each game won."`
	Threads   threadCount `default:"1" help:"Games at a time."`
	Match     ownMatch    `embed:""`
}

func (c *tuneCommand) Run(ctx context.Context) error {
	if c.Rounds < 1 || c.Games < 2 || !(c.Nudge > 0 && c.Nudge <= 1) || !(c.Rate > 0 && c.Rate <= 1) {
		return errors.New("--rounds must be positive, --games at least 2, and --nudge and --rate above 0 and up to 1")
	}
	start, err := c.start()
	if err != nil {
		return err
	}
	config, err := c.Match.config()
	if err != nil {
		return err
	}
	config.Games, config.Concurrency = c.Games, int(c.Threads)
	play := func(ctx context.Context, round int, a, b tune.Values) (int, error) {
		config := config
		config.Seed = uint64(round)
		for side, values := range [2]tune.Values{a, b} {
			for name, value := range values {
				config.Players[side] = config.Players[side].With(fmt.Sprintf("%s=%d", name, value))
			}
		}
		tally, err := match.Run(ctx, config)
		if err != nil {
			return 0, err
		}
		return tally.Lead(), nil
	}
	tuned, err := tune.Run(ctx, tune.Options{
		Path: c.State, Start: start, Rounds: c.Rounds, Nudge: c.Nudge, Rate: c.Rate, Play: play, Progress: os.Stderr,
	})
	for _, name := range slices.Sorted(maps.Keys(tuned)) {
		fmt.Printf("%s: %d, // was %d\n", name, tuned[name], start[name])
	}
	return err
}

func (c *tuneCommand) start() (tune.Values, error) {
	all, names := search.Constants(), c.Constants
	if len(names) == 0 {
		names = slices.Collect(maps.Keys(all))
	}
	start := tune.Values{}
	for _, name := range names {
		if all[name] == nil {
			return nil, fmt.Errorf("the search has no constant %q", name)
		}
		start[name] = *all[name]
	}
	return start, nil
}
