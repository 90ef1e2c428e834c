// Package train fits the engine's network to self-play data.
package train

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"sync"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/choice"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/sample"
)

// Options configures a run.
type Options struct {
	// Path is the network to write. A checkpoint is kept beside it, from which
	// an interrupted run goes on.
	Path string
	// From, if not nil, gives the first weights.
	From   *nnue.Network
	Epochs int
	// Rate is the first learning rate; it falls along a cosine.
	Rate, Decay float64
	// OutcomeWeight is the share of the game's result in the target.
	OutcomeWeight float64
	// Choices, if any, are moves to imitate, with the weight of that lesson.
	Choices      []choice.Choice
	ChoiceWeight float64
	Threads      int
	Seed         uint64
	Progress     func(Epoch)
}

// Epoch reports the mean squared errors after a pass over the data.
type Epoch struct {
	Number             int
	Loss, HeldBackLoss float64
	// ChoiceLoss is the mean cross-entropy on the choices that were drawn.
	ChoiceLoss float64
}

const (
	batchSize = 8192
	// Samples are held back in long runs, since those of one game are alike.
	heldBackRun, heldBackOneIn = 512, 40
)

// Run trains on the samples, which it reorders, until it is done or ctx ends.
func Run(ctx context.Context, samples []sample.Sample, options Options) error {
	if len(samples) < 2*heldBackRun {
		return fmt.Errorf("%d samples are too few: at least %d are needed", len(samples), 2*heldBackRun)
	}
	m, err := startingModel(options)
	if err != nil {
		return err
	}
	if m.Epochs >= options.Epochs {
		return fmt.Errorf("%s has had its %d epochs already: give a new network a new name", options.Path, m.Epochs)
	}
	training, heldBack := split(samples)
	t := newTrainer(m, options)
	for m.Epochs < options.Epochs {
		epoch, err := t.runEpoch(ctx, training)
		if err != nil {
			return err
		}
		m.Epochs++
		if err := m.save(options.Path); err != nil {
			return err
		}
		m.flatten(t.network)
		epoch.Number = m.Epochs
		epoch.HeldBackLoss = t.share(heldBack, (*learner).loss) / float64(len(heldBack))
		options.Progress(epoch)
	}
	return nil
}

func startingModel(options Options) (*model, error) {
	if m, err := loadModel(checkpointPath(options.Path)); !errors.Is(err, os.ErrNotExist) {
		return m, err
	}
	if options.From == nil {
		return newModel(randomWeights(rand.New(rand.NewPCG(options.Seed, 0)))), nil
	}
	return newModel(weightsOf(options.From)), nil
}

func split(samples []sample.Sample) (training, heldBack []sample.Sample) {
	training = samples[:0]
	number := 0
	for run := range slices.Chunk(samples, heldBackRun) {
		if number%heldBackOneIn == 0 {
			heldBack = append(heldBack, run...)
		} else {
			training = append(training, run...)
		}
		number++
	}
	return training, heldBack
}

type trainer struct {
	Options
	model    *model
	network  []row
	gradient []row
	learners []*learner
}

func newTrainer(m *model, options Options) *trainer {
	t := &trainer{Options: options, model: m, network: make([]row, networkRows), gradient: make([]row, modelRows)}
	for range max(options.Threads, 1) {
		l := &learner{network: t.network, gradient: make([]row, networkRows), options: options}
		t.learners = append(t.learners, l)
	}
	return t
}

// runEpoch returns the losses over the pass.
func (t *trainer) runEpoch(ctx context.Context, samples []sample.Sample) (epoch Epoch, err error) {
	random := rand.New(rand.NewPCG(t.Seed, uint64(t.model.Epochs)+1))
	random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
	for _, l := range t.learners {
		l.random = rand.New(rand.NewPCG(random.Uint64(), 0))
	}
	done := 0
	for batch := range slices.Chunk(samples, batchSize) {
		if err := ctx.Err(); err != nil {
			return epoch, err
		}
		t.model.flatten(t.network)
		epoch.Loss += t.share(batch, (*learner).learn) / float64(len(samples))
		if len(t.Choices) > 0 {
			epoch.ChoiceLoss += t.share(batch, (*learner).imitate) * samplesPerChoice / float64(len(samples))
		}
		for _, l := range t.learners {
			for i, chosen := range &parts {
				addToRows(&l.gradient[i], t.gradient, chosen)
			}
			clear(l.gradient)
		}
		t.model.step(t.gradient, t.rate(float64(done)/float64(len(samples))), t.Decay)
		done += len(batch)
	}
	return epoch, nil
}

// rate returns the learning rate some fraction into the current epoch.
func (t *trainer) rate(fraction float64) float64 {
	const finalShare = 0.02
	progress := (float64(t.model.Epochs) + fraction) / float64(t.Epochs)
	return t.Rate * (finalShare + (1-finalShare)*(1+math.Cos(math.Pi*progress))/2)
}

// share divides the samples among the learners, and adds up their losses.
func (t *trainer) share(samples []sample.Sample, work func(*learner, []sample.Sample) float64) (total float64) {
	count := len(t.learners)
	losses := make([]float64, count)
	var group sync.WaitGroup
	for i, l := range t.learners {
		group.Go(func() { losses[i] = work(l, samples[i*len(samples)/count:(i+1)*len(samples)/count]) })
	}
	group.Wait()
	for _, loss := range losses {
		total += loss
	}
	return total
}
