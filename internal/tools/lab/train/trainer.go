package train

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
)

const (
	batchSize = 8192
	// gamesAtOnce are unpacked and shuffled together: about a million samples.
	gamesAtOnce = 1 << 15
)

// trainer takes a model through batches, on several threads.
type trainer struct {
	Options
	model    *model
	descent  *descent
	network  layers
	learners []*learner
	samples  []sample
}

func newTrainer(m *model, options Options) *trainer {
	t := &trainer{Options: options, model: m, descent: newDescent(m), network: nnue.NewLayers[float32](m.Shape)}
	for range max(options.Threads, 1) {
		t.learners = append(t.learners, newLearner(m.Shape, &t.network))
	}
	m.flatten(&t.network)
	return t
}

// tally adds up losses.
type tally struct {
	sums             Losses
	samples, choices int
}

func (t *tally) add(other tally) {
	t.sums.Value += other.sums.Value
	t.sums.Choice += other.sums.Choice
	t.samples += other.samples
	t.choices += other.choices
}

func (t *tally) means() Losses {
	return Losses{t.sums.Value / float64(max(t.samples, 1)), t.sums.Choice / float64(max(t.choices, 1))}
}

// runEpoch streams the games through the network in a new order.
func (t *trainer) runEpoch(ctx context.Context, all lessons) (Losses, error) {
	random := rand.New(rand.NewPCG(t.Seed, uint64(t.model.Epochs)+1))
	for _, l := range t.learners {
		l.random = rand.New(rand.NewPCG(random.Uint64(), 0))
	}
	var total tally
	labeller, gamesDone := labeller{recipe: t.Recipe, judge: t.learners[0]}, 0
	for games := range slices.Chunk(random.Perm(len(all.games)), gamesAtOnce) {
		t.samples = t.samples[:0]
		for _, game := range games {
			t.samples = labeller.appendSamples(t.samples, all.games[game])
		}
		random.Shuffle(len(t.samples), func(i, j int) { t.samples[i], t.samples[j] = t.samples[j], t.samples[i] })
		for start := 0; start < len(t.samples); start += batchSize {
			if err := ctx.Err(); err != nil {
				return Losses{}, err
			}
			total.add(t.learn(t.samples[start:min(start+batchSize, len(t.samples))], all))
			done := float64(gamesDone) + float64(len(games))*float64(start)/float64(len(t.samples))
			t.descent.step(t.rate(done/float64(len(all.games))), t.Recipe)
			t.model.flatten(&t.network)
		}
		gamesDone += len(games)
	}
	return total.means(), nil
}

// learn divides a batch among the learners, and collects their gradients.
func (t *trainer) learn(batch []sample, all lessons) (total tally) {
	tallies := make([]tally, len(t.learners))
	var group sync.WaitGroup
	for i, l := range t.learners {
		share := batch[i*len(batch)/len(tallies) : (i+1)*len(batch)/len(tallies)]
		group.Go(func() {
			own := tally{sums: Losses{Value: l.learn(share)}, samples: len(share)}
			for ; len(all.choices) > 0 && own.choices < len(share)/samplesPerChoice; own.choices++ {
				drawn := &all.choices[l.random.IntN(len(all.choices))]
				own.sums.Choice += l.imitate(drawn, own.choices%2 == 1, t.ChoiceWeight)
			}
			tallies[i] = own
		})
	}
	group.Wait()
	for i, l := range t.learners {
		t.descent.take(&l.gradient)
		total.add(tallies[i])
	}
	return total
}

// rate returns the learning rate some fraction into the current epoch.
func (t *trainer) rate(fraction float64) float64 {
	// Adam's first steps are as large as any, and would shake a trained network.
	const warmUpSteps, finalShare = 50, 0.02
	progress := (float64(t.model.Epochs) + fraction) / float64(t.Epochs)
	warmth := min(float64(t.model.Steps+1)/warmUpSteps, 1)
	return t.Rate * warmth * (finalShare + (1-finalShare)*(1+math.Cos(math.Pi*progress))/2)
}

// measure returns the losses, with the same rivals each time, and learns nothing.
func (t *trainer) measure(all lessons) Losses {
	l := t.learners[0]
	labeller := labeller{recipe: t.Recipe, judge: l}
	l.random = rand.New(rand.NewPCG(0, 0))
	total := tally{choices: len(all.choices)}
	for _, game := range all.games {
		t.samples = labeller.appendSamples(t.samples[:0], game)
		total.sums.Value += l.loss(t.samples)
		total.samples += len(t.samples)
	}
	for i := range all.choices {
		total.sums.Choice += l.imitate(&all.choices[i], false, 0)
	}
	return total.means()
}
