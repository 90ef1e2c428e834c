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
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/sample"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/selfplay"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestKernelsAgreeWithTheirPlainTwins(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	fast := make([]row, 6)
	for r := range fast {
		for i := range fast[r] {
			fast[r][i] = float32(random.NormFloat64())
		}
	}
	plain := slices.Clone(fast)
	var fastTotals, plainTotals [lanes]float32

	sumRows(&fast[0], fast, []uint16{1, 3})
	forward(&fastTotals, &fast[0], &fast[2])
	backward(&fast[0], &fast[2], &fast[4], 0.3)
	addToRows(&fast[0], fast, []uint16{5, 1})

	sumRowsPlain(&plain[0], plain, []uint16{1, 3})
	forwardPlain(&plainTotals, &plain[0], &plain[2])
	backwardPlain(&plain[0], &plain[2], &plain[4], 0.3)
	addToRowsPlain(&plain[0], plain, []uint16{5, 1})

	if !slices.Equal(fast, plain) || fastTotals != plainTotals {
		t.Error("the results differ")
	}
}

func playedSamples(t *testing.T) []sample.Sample {
	path := filepath.Join(t.TempDir(), "data")
	if err := selfplay.Run(t.Context(), selfplay.Options{Path: path, Samples: 3 * heldBackRun, Nodes: 1}); err != nil {
		t.Fatal(err)
	}
	samples, err := sample.AppendFile(nil, path)
	if err != nil {
		t.Fatal(err)
	}
	return samples
}

func TestTrainingLearnsAndResumes(t *testing.T) {
	samples := playedSamples(t)
	var losses []float64
	options := Options{Path: filepath.Join(t.TempDir(), "net"), Epochs: 6, Rate: 0.001, Threads: 2}
	ctx, interrupt := context.WithCancel(t.Context())
	options.Progress = func(e Epoch) {
		if losses = append(losses, e.Loss); e.Number == 3 {
			interrupt()
		}
	}
	if err := Run(ctx, slices.Clone(samples), options); !errors.Is(err, context.Canceled) {
		t.Fatalf("the interrupted run: %v", err)
	}
	if err := Run(t.Context(), slices.Clone(samples), options); err != nil {
		t.Fatal(err)
	}
	if len(losses) != options.Epochs || losses[5] >= losses[0] {
		t.Errorf("the losses are %v", losses)
	}

	if err := Run(t.Context(), samples, options); err == nil {
		t.Error("a finished run was accepted as a new one")
	}

	m, err := loadModel(checkpointPath(options.Path))
	if err != nil {
		t.Fatal(err)
	}
	saved, _ := os.ReadFile(options.Path)
	if encoded, _ := m.quantise().Encode(); !bytes.Equal(saved, encoded) {
		t.Error("the network is not that of the checkpoint")
	}
	checkQuantised(t, m, samples[:200])
}

func TestANetworkSurvivesBecomingAModel(t *testing.T) {
	if again := newModel(weightsOf(nnue.Embedded())).quantise(); *again != *nnue.Embedded() {
		t.Error("the weights changed")
	}
}

func TestTrainingLearnsToPreferPlayedMoves(t *testing.T) {
	game, err := xiangqi.ParseGame(xiangqi.StartFEN+" moves a3a4 i6i5 f0e1", xiangqi.Rules{})
	if err != nil {
		t.Fatal(err)
	}
	samples := playedSamples(t)[:2*heldBackRun]
	lastLoss := func(weight float64) (loss float64) {
		options := Options{
			Path:         filepath.Join(t.TempDir(), "net"),
			From:         nnue.Embedded(),
			Epochs:       4,
			Rate:         0.001,
			Choices:      choice.Collect([]*xiangqi.Game{game}),
			ChoiceWeight: weight,
			Progress:     func(e Epoch) { loss = e.ChoiceLoss },
		}
		if err := Run(t.Context(), slices.Clone(samples), options); err != nil {
			t.Fatal(err)
		}
		return loss
	}
	if taught, untaught := lastLoss(1), lastLoss(0); taught > untaught/2 {
		t.Errorf("the loss is %.3f with the lesson and %.3f without", taught, untaught)
	}
}

// checkQuantised compares the trainer's arithmetic with the engine's.
func checkQuantised(t *testing.T, m *model, samples []sample.Sample) {
	l := learner{network: make([]row, networkRows)}
	m.flatten(l.network)
	evaluator := nnue.NewEvaluator(m.quantise(), 0)
	for _, s := range samples {
		p := s.Position()
		evaluator.Reset(&p)
		got, want := sigmoid(float64(evaluator.Evaluate(&p))/nnue.Scale), l.predict(&s, false)
		if math.Abs(got-want) > 0.02 {
			t.Fatalf("the engine expects %.3f, the trainer %.3f", got, want)
		}
	}
}
