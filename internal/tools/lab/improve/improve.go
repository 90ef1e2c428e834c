// Package improve makes ever stronger networks. Each generation plays games with
// the best network, trains a new one on the latest games, and keeps it if it
// wins a match. See docs/training.md.
package improve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/choice"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/match"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/openings"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/selfplay"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/train"
)

// Options configures a run. All but the folder may change when it is resumed.
type Options struct {
	Folder string
	// Generations is the number that the folder should hold. Zero is no limit.
	Generations int
	// First is the network with which a new folder starts.
	First *nnue.Network
	// Shape, unless zero, is that of the networks to train.
	Shape nnue.Shape
	// Window is the number of positions beyond which older games are left out.
	Window  int64
	Amount  selfplay.Amount
	Tables  *endgame.Tables
	Recipe  train.Recipe
	Records []openings.Record
	// Gate is the match, between engines that have the option EvalFile.
	Gate     match.Config
	Threads  int
	Seed     uint64
	Progress io.Writer
}

type run struct {
	Options
	folder  folder
	ledger  ledger
	choices []choice.Choice
	// counted is the processor time that the ledger knows of.
	counted time.Duration
}

// Run goes on from what the folder holds, until it is done or ctx ends.
func Run(ctx context.Context, options Options) (err error) {
	r := &run{Options: options, folder: folder(options.Folder), counted: processorTime()}
	if r.ledger, err = r.folder.open(options.First); err != nil {
		return err
	}
	r.choices = choice.Collect(r.Records)
	for _, g := range r.ledger.Generations {
		fmt.Fprintln(r.Progress, g)
	}
	for r.Generations == 0 || len(r.ledger.Generations) < r.Generations {
		for _, stage := range []func(context.Context, int) error{r.play, r.train, r.gate} {
			if err := errors.Join(stage(ctx, len(r.ledger.Generations)+1), r.saveLedger()); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *run) countTime() {
	now := processorTime()
	r.ledger.CoreHours += (now - r.counted).Hours()
	r.counted = now
}

func (r *run) saveLedger() error {
	r.countTime()
	return r.folder.save(r.ledger)
}

// seed differs between generations, so that they play different games.
func (r *run) seed(number int) uint64 { return r.Seed<<32 + uint64(number) }

func (r *run) play(ctx context.Context, number int) error {
	best, err := nnue.ReadFile(r.folder.network(r.ledger.best()))
	if err != nil {
		return err
	}
	fmt.Fprintf(r.Progress, "generation %d: playing with %s\n", number, r.folder.network(r.ledger.best()))
	return selfplay.Run(ctx, selfplay.Options{
		Amount:   r.Amount,
		Path:     r.folder.games(number),
		Network:  best,
		Tables:   r.Tables,
		Records:  r.Records,
		Threads:  r.Threads,
		Seed:     r.seed(number),
		Progress: r.Progress,
	})
}

func (r *run) train(ctx context.Context, number int) error {
	if _, err := os.Stat(r.folder.network(number)); err == nil {
		return nil
	}
	best, err := nnue.ReadFile(r.folder.network(r.ledger.best()))
	if err != nil {
		return err
	}
	latest, err := r.folder.latestGames(r.Window)
	if err != nil {
		return err
	}
	fmt.Fprintf(r.Progress, "generation %d: training on %d positions\n", number, latest.Positions)
	return train.Run(ctx, latest.Records, train.Options{
		Recipe:   r.Recipe,
		Path:     r.folder.network(number),
		Shape:    r.Shape,
		From:     best,
		Choices:  r.choices,
		Threads:  r.Threads,
		Seed:     r.seed(number),
		Progress: func(e train.Epoch) { fmt.Fprintln(r.Progress, e) },
	})
}

func (r *run) gate(ctx context.Context, number int) error {
	config := r.Gate
	config.Seed, config.Concurrency, config.Progress = r.seed(number), r.Threads, r.Progress
	for side, network := range [2]int{number, r.ledger.best()} {
		config.Players[side] = config.Players[side].With("EvalFile=" + r.folder.network(network))
	}
	tally, err := match.Run(ctx, config)
	if err := errors.Join(err, ctx.Err()); err != nil {
		return err
	}
	r.countTime()
	g := generation{Number: number, CoreHours: r.ledger.CoreHours, Rival: r.ledger.best(), Match: tally.Summary(), Kept: tally.Lead() > 0}
	r.ledger.Generations = append(r.ledger.Generations, g)
	fmt.Fprintln(r.Progress, g)
	return nil
}
