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

	"github.com/chuhe-xiangqi/chuhe/internal/board"
	"github.com/chuhe-xiangqi/chuhe/internal/lab/sample"
	"github.com/chuhe-xiangqi/chuhe/internal/lab/selfplay"
	"github.com/chuhe-xiangqi/chuhe/internal/nnue"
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
	if err := selfplay.Run(t.Context(), selfplay.Options{Path: path, Samples: 2000, Nodes: 20}); err != nil {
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

// checkQuantised compares the trainer's arithmetic with the engine's.
func checkQuantised(t *testing.T, m *model, samples []sample.Sample) {
	l := learner{network: make([]row, networkRows)}
	m.flatten(l.network)
	evaluator := nnue.NewEvaluator(m.quantise(), 0)
	for _, s := range samples {
		var p board.Position
		for square, piece := range s.Pieces() {
			p.Put(piece, square)
		}
		if s.Turn() == board.Black {
			p.Pass()
		}
		evaluator.Reset(&p)
		got, want := sigmoid(float64(evaluator.Evaluate(&p))/nnue.Scale), l.predict(&s, false)
		if math.Abs(got-want) > 0.02 {
			t.Fatalf("the engine expects %.3f, the trainer %.3f", got, want)
		}
	}
}
