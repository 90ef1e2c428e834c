package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/choice"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/sample"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/train"
)

func init() {
	register("train", "Fit a network to self-play data.", &trainCommand{})
}

type trainCommand struct {
	Data          []string `arg:"" type:"existingfile" help:"Files from selfplay."`
	Out           string   `required:"" placeholder:"FILE" help:"The network to write. An interrupted run goes on from the checkpoint beside it."`
	From          string   `type:"existingfile" placeholder:"FILE" help:"Start from this earlier network, and not from random weights."`
	Epochs        int      `default:"10" help:"Passes over the data."`
	Rate          float64  `default:"0.002" help:"The first learning rate."`
	Decay         float64  `default:"0.1" help:"Weight decay."`
	OutcomeWeight float64  `default:"0.04" help:"The share of the game's result in the target."`
	Records       *os.File `placeholder:"FILE" help:"Output of 'chuhe convert --to json'; the network learns to prefer the moves played."`
	ChoiceWeight  float64  `default:"0.04" help:"The weight of that lesson."`
	Threads       int      `default:"1" help:"Threads."`
	Seed          uint64   `default:"1" help:"Sets the first weights and the order of the data."`
}

func (c *trainCommand) Run(ctx context.Context) (err error) {
	if c.Epochs < 1 || c.Threads < 1 || c.Threads > 256 {
		return errors.New("--epochs must be positive, and --threads from 1 to 256")
	}
	for _, value := range []float64{c.Rate, c.Decay, c.OutcomeWeight, c.ChoiceWeight} {
		if !(value >= 0 && value <= 1) {
			return errors.New("--rate, --decay, --outcome-weight and --choice-weight must be from 0 to 1")
		}
	}
	var from *nnue.Network
	if c.From != "" {
		if from, err = readNetwork(c.From); err != nil {
			return err
		}
	}
	var samples []sample.Sample
	for _, path := range c.Data {
		if samples, err = sample.AppendFile(samples, path); err != nil {
			return err
		}
	}
	games, err := readRecords(c.Records)
	if err != nil {
		return err
	}
	choices := choice.Collect(games)
	fmt.Fprintf(os.Stderr, "%d positions, %d played moves\n", len(samples), len(choices))
	started := time.Now()
	return train.Run(ctx, samples, train.Options{
		Path:          c.Out,
		From:          from,
		Epochs:        c.Epochs,
		Rate:          c.Rate,
		Decay:         c.Decay,
		OutcomeWeight: c.OutcomeWeight,
		Choices:       choices,
		ChoiceWeight:  c.ChoiceWeight,
		Threads:       c.Threads,
		Seed:          c.Seed,
		Progress: func(e train.Epoch) {
			fmt.Fprintf(os.Stderr, "epoch %d of %d: loss %.5f, held back %.5f, on played moves %.3f, %v\n",
				e.Number, c.Epochs, e.Loss, e.HeldBackLoss, e.ChoiceLoss, time.Since(started).Round(time.Second))
		},
	})
}
