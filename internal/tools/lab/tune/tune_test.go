package tune

import (
	"context"
	"io"
	"maps"
	"path/filepath"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func TestConstantsMoveToTheirBestAndARunResumes(t *testing.T) {
	best := Values{"Low": 150, "High": 600, "Right": 40}
	weakness := func(values Values) (sum float64) {
		for name, value := range values {
			miss := float64(value-best[name]) / float64(best[name])
			sum += miss * miss
		}
		return sum
	}
	ctx, interrupt := context.WithCancel(t.Context())
	options := Options{
		Path:     filepath.Join(t.TempDir(), "resumed"),
		Start:    Values{"Low": 100, "High": 1000, "Right": 40},
		Rounds:   150,
		Nudge:    0.2,
		Rate:     0.01,
		Progress: io.Discard,
		Play: func(_ context.Context, round int, a, b Values) (int, error) {
			if round == 50 {
				interrupt()
			}
			return int(30 * (weakness(b) - weakness(a))), nil
		},
	}
	_, err := Run(ctx, options)
	must.Succeed(t, err)
	resumed, err := Run(t.Context(), options)
	must.Succeed(t, err)
	if weakness(resumed) > 0.01 {
		t.Errorf("%v, want about %v", resumed, best)
	}

	options.Path += "-not"
	if unbroken, err := Run(t.Context(), options); err != nil || !maps.Equal(resumed, unbroken) {
		t.Errorf("%v after an interruption, and %v without: %v", resumed, unbroken, err)
	}
	options.Start = best
	if _, err := Run(t.Context(), options); err == nil {
		t.Error("a file from other constants was accepted")
	}
}
