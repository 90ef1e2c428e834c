package train

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/choice"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/gamefile"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/openings"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/selfplay"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

var (
	plainShape = nnue.Shape{Width: 64, Related: 64}
	fullShape  = nnue.Shape{Width: 128, Related: 64, Second: 3, Generals: true, Material: true, Tactics: true, Formation: true}
	recipe     = Recipe{Epochs: 4, Rate: 0.02, Damping: 0.003, Hindsight: 0.5, Lambda: 0.9, ChoiceWeight: 0.04}
)

func playedGames(t *testing.T) []gamefile.Record {
	path := filepath.Join(t.TempDir(), "games")
	options := selfplay.Options{Path: path, Amount: selfplay.Amount{Positions: 500, Nodes: 1}, Network: nnue.Embedded()}
	must.Succeed(t, selfplay.Run(t.Context(), options))
	contents, err := gamefile.Read(path)
	must.Succeed(t, err)
	return contents.Records
}

func playedSamples(t *testing.T) (samples []sample) {
	labeller := labeller{recipe: recipe}
	for _, game := range playedGames(t) {
		samples = labeller.appendSamples(samples, game)
	}
	return samples
}

func playedChoices(t *testing.T) []choice.Choice {
	game, err := xiangqi.ParseGame(xiangqi.StartFEN+" moves a3a4 i6i5 f0e1", xiangqi.Rules{})
	must.Succeed(t, err)
	return choice.Collect([]openings.Record{{Game: game}})
}

// busyNetwork has a say for every weight.
func busyNetwork(shape nnue.Shape) layers {
	random := rand.New(rand.NewPCG(1, 2))
	network := blank(shape, random)
	for i, table := range network.Tables() {
		for j := range table.Weights {
			table.Weights[j] += float32([]float64{0.01, 0.02, 0.1, 0.2}[i] * random.NormFloat64())
		}
	}
	return network
}

func engineValues(network *nnue.Network, samples []sample) (values []int) {
	evaluator := nnue.NewEvaluator(network, 0)
	for _, s := range samples {
		p := s.position.Unpack()
		evaluator.Reset(&p)
		values = append(values, evaluator.Evaluate(&p))
	}
	return values
}

func TestHindsightLeansTowardsWhatFollowed(t *testing.T) {
	expected := func(result xiangqi.Result) []float64 {
		return recipe.expectations(make([]moment, 30), result, nil)
	}
	level := slices.Repeat([]float64{0.5}, 30)
	if !slices.Equal(expected(xiangqi.Draw), level) || !slices.Equal(expected(xiangqi.Ongoing), level) {
		t.Error("a level game that was drawn or broken off is not level")
	}
	// The last ply expects 0.5 + 0.5 × 0.9 × 0.5.
	won, lost := expected(xiangqi.RedWins), expected(xiangqi.BlackWins)
	if !slices.IsSorted(won) || won[0] <= 0.5 || math.Abs(won[29]-0.725) > 1e-9 || math.Abs(lost[29]-0.275) > 1e-9 {
		t.Errorf("a win: %v\na loss: %v", won, lost)
	}
}

func TestFreshValuesReplaceOnlyTheOpinionsOfAnOlderNetwork(t *testing.T) {
	// The first ply makes half of its own label, and the second ply and the result a quarter each.
	refreshing := Recipe{Hindsight: 1, Lambda: 0.5, Refresh: 1}
	for name, test := range map[string]struct {
		second moment
		want   float64
	}{
		"a calm position":   {moment{score: 300, isCalm: true, fresh: 0.9}, 0.6},
		"a capture":         {moment{score: 300}, 0.5},
		"a draw by a table": {moment{score: 0, isCalm: true, fresh: 0.9}, 0.5},
		"a mate":            {moment{score: -30000, isCalm: true, fresh: 0.9}, 0.375},
	} {
		got := refreshing.expectations([]moment{{}, test.second}, xiangqi.Draw, nil)[0]
		if math.Abs(got-test.want) > 1e-9 {
			t.Errorf("before %s: %.4f, want %.4f", name, got, test.want)
		}
	}
}

func TestFreshValuesAreRedsLikeTheScores(t *testing.T) {
	shape := nnue.Embedded().Shape
	network, err := grow(nnue.Embedded(), shape, rand.New(rand.NewPCG(1, 2)))
	must.Succeed(t, err)
	l := labeller{recipe: Recipe{Refresh: 1}, judge: newLearner(shape, &network)}
	var squares, count float64
	for _, game := range playedGames(t) {
		l.appendSamples(nil, game)
		for _, m := range l.moments {
			if m.isCalm && m.isStale() {
				squares += (m.fresh - m.value()) * (m.fresh - m.value())
				count++
			}
		}
	}
	if loss := squares / count; !(loss < 0.01) {
		t.Errorf("the network that played the games misses their scores by %.3f", loss)
	}
}

func TestLabelsAreForTheSideToMove(t *testing.T) {
	samples := playedSamples(t)
	var squares float64
	for i, value := range engineValues(nnue.Embedded(), samples) {
		miss := sigmoid(float64(value)/nnue.Scale) - float64(samples[i].expected)
		squares += miss * miss
	}
	if loss := squares / float64(len(samples)); !(loss < 0.03) {
		t.Errorf("the network that played the games has a loss of %.3f on them", loss)
	}
}

func TestTheEngineAndTheTrainerComputeAlike(t *testing.T) {
	samples := playedSamples(t)
	quantised := newModel(fullShape, busyNetwork(fullShape)).quantise()
	network, err := grow(quantised, fullShape, rand.New(rand.NewPCG(1, 2)))
	must.Succeed(t, err)
	l := newLearner(fullShape, &network)
	for i, got := range engineValues(quantised, samples) {
		p := samples[i].position.Unpack()
		l.place(&p, false)
		if want := l.forward(l.pass, &p) * nnue.Scale; math.Abs(float64(got)-want) > 1.5 {
			t.Fatalf("the engine gives %d, and the trainer %.1f", got, want)
		}
	}
}

func TestAGrownNetworkStartsWithTheSameValues(t *testing.T) {
	samples, random := playedSamples(t), rand.New(rand.NewPCG(1, 2))
	smaller := plainShape
	smaller.Generals, smaller.Second = true, 1
	older := newModel(smaller, busyNetwork(smaller)).quantise()
	grown, err := grow(older, fullShape, random)
	must.Succeed(t, err)
	if !slices.Equal(engineValues(newModel(fullShape, grown).quantise(), samples), engineValues(older, samples)) {
		t.Error("the values changed")
	}
	if _, err := grow(older, plainShape, random); err == nil {
		t.Error("a network was shrunk")
	}
}

// A small step along the gradient of each table must change the loss as the gradient says.
func TestGradientsAreThoseOfTheLosses(t *testing.T) {
	samples, choices := playedSamples(t)[:100], playedChoices(t)
	for name, loss := range map[string]func(*learner) float64{
		"value": func(l *learner) float64 { return l.learn(samples) / 2 },
		"choice": func(l *learner) float64 {
			l.random = rand.New(rand.NewPCG(1, 2))
			return l.imitate(&choices[0], true, nnue.Scale/temperature)
		},
	} {
		network := busyNetwork(fullShape)
		first, second := newLearner(fullShape, &network), newLearner(fullShape, &network)
		before := loss(first)
		for i, table := range network.Tables() {
			gradient := first.gradient.Tables()[i].Weights
			const fall = 0.001
			addScaled(table.Weights, gradient, -fall/dot(gradient, gradient))
			after := loss(second)
			if math.Abs(before-after-fall) > fall/8 {
				t.Errorf("%s, table %d: the loss falls by %.5f, want %.5f", name, i, before-after, fall)
			}
			before = after
		}
	}
}

func TestTrainingLearnsAndResumesExactly(t *testing.T) {
	games, folder := playedGames(t), t.TempDir()
	var losses []Losses
	ctx, interrupt := context.WithCancel(t.Context())
	options := Options{Recipe: recipe, Path: filepath.Join(folder, "resumed"), Shape: plainShape, Choices: playedChoices(t), Threads: 2}
	options.Progress = func(e Epoch) {
		if losses = append(losses, e.Trained); e.Number == 2 {
			interrupt()
		}
	}
	if err := Run(ctx, games, options); !errors.Is(err, context.Canceled) {
		t.Fatalf("the interrupted run: %v", err)
	}
	must.Succeed(t, Run(t.Context(), games, options))
	if len(losses) != recipe.Epochs || losses[3].Value >= losses[0].Value || losses[3].Choice >= losses[0].Choice {
		t.Errorf("the losses are %v", losses)
	}
	if err := Run(t.Context(), games, options); err == nil {
		t.Error("a finished network was written over")
	}

	resumed, _ := os.ReadFile(options.Path)
	options.Path = filepath.Join(folder, "unbroken")
	must.Succeed(t, Run(t.Context(), games, options))
	if unbroken, _ := os.ReadFile(options.Path); !bytes.Equal(resumed, unbroken) {
		t.Error("the interruption changed the network")
	}
}
