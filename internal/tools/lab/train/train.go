// Package train fits the engine's network to self-play games and masters' moves.
package train

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/choice"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/gamefile"
)

// Recipe holds the settings that shape what is learnt, as command-line flags.
type Recipe struct {
	Epochs        int     `default:"4" help:"Passes over the games."`
	Rate          float64 `default:"0.001" help:"The first learning rate. It falls along a cosine."`
	Decay         float64 `default:"0.02" help:"Weight decay."`
	Damping       float64 `default:"0.003" help:"Adam's epsilon, which slows the weights that few positions use."`
	Hindsight     float64 `default:"0.85" help:"The share of later scores in a position's label."`
	Lambda        float64 `default:"0.88" help:"How much a later ply counts beside the one before it."`
	Refresh       float64 `default:"0.7" help:"How far the network in training replaces the later scores with its own values."`
	OutcomeWeight float64 `default:"0.04" help:"The share of the game's result in the label."`
	ChoiceWeight  float64 `default:"0.04" help:"The weight of preferring the moves played in the records."`
}

// Validate refuses settings out of range.
func (r Recipe) Validate() error {
	if r.Epochs < 1 || !(r.Damping > 0) {
		return errors.New("--epochs and --damping must be positive")
	}
	for _, value := range []float64{r.Rate, r.Decay, r.Hindsight, r.Lambda, r.Refresh, r.OutcomeWeight, r.ChoiceWeight} {
		if !(value >= 0 && value <= 1) {
			return errors.New("--rate, --decay, --hindsight, --lambda, --refresh, --outcome-weight and --choice-weight must be from 0 to 1")
		}
	}
	return nil
}

// Options configures a run.
type Options struct {
	Recipe
	// Path is the network to write at the end. Until then a checkpoint is kept
	// beside it, from which an interrupted run goes on.
	Path string
	// Shape is that of From if it is zero. From, if not nil, gives the first weights.
	Shape nnue.Shape
	From  *nnue.Network
	// Choices, if any, are moves to imitate.
	Choices  []choice.Choice
	Threads  int
	Seed     uint64
	Progress func(Epoch)
}

// Epoch reports on a pass over the games.
type Epoch struct {
	Number int
	// Trained is measured during the pass, and HeldBack after it.
	Trained, HeldBack Losses
}

// Losses are the mean squared error of the expected result, and the mean
// cross-entropy of picking a played move.
type Losses struct{ Value, Choice float64 }

// String returns one line for a log.
func (e Epoch) String() string {
	return fmt.Sprintf("epoch %d: loss %.5f, held back %.5f; on played moves %.3f, held back %.3f",
		e.Number, e.Trained.Value, e.HeldBack.Value, e.Trained.Choice, e.HeldBack.Choice)
}

const heldBackOneIn = 40

// Run trains on the games until it is done or ctx ends.
func Run(ctx context.Context, games []gamefile.Record, options Options) error {
	if _, err := os.Stat(options.Path); err == nil {
		return fmt.Errorf("%s exists already: give a new network a new name", options.Path)
	}
	if len(games) == 0 {
		return errors.New("there is no game to learn from")
	}
	m, err := startingModel(options)
	if err != nil {
		return err
	}
	training, heldBack := split(games, options.Choices)
	t := newTrainer(m, options)
	for m.Epochs < options.Epochs {
		trained, err := t.runEpoch(ctx, training)
		if err != nil {
			return err
		}
		m.Epochs++
		if err := m.saveCheckpoint(options.Path); err != nil {
			return err
		}
		options.Progress(Epoch{Number: m.Epochs, Trained: trained, HeldBack: t.measure(heldBack)})
	}
	return m.finish(options.Path)
}

func startingModel(options Options) (*model, error) {
	shape := options.Shape
	if shape == (nnue.Shape{}) {
		shape = options.From.Shape
	}
	if m, err := loadCheckpoint(options.Path, shape); !errors.Is(err, os.ErrNotExist) {
		return m, err
	}
	random := rand.New(rand.NewPCG(options.Seed, 0))
	if options.From == nil {
		return newModel(shape, blank(shape, random)), nil
	}
	network, err := grow(options.From, shape, random)
	if err != nil {
		return nil, err
	}
	return newModel(shape, network), nil
}

// lessons is what there is to learn from.
type lessons struct {
	games   []gamefile.Record
	choices []choice.Choice
}

// split holds back whole games, since the positions of one are alike. A game is
// held back for what it contains, so no later run on it learns from it either.
func split(games []gamefile.Record, choices []choice.Choice) (training, heldBack lessons) {
	for _, game := range games {
		part := &training
		if crc32.ChecksumIEEE(game)%heldBackOneIn == 0 {
			part = &heldBack
		}
		part.games = append(part.games, game)
	}
	for _, c := range choices {
		part := &training
		if c.Game%heldBackOneIn == heldBackOneIn-1 {
			part = &heldBack
		}
		part.choices = append(part.choices, c)
	}
	return training, heldBack
}
