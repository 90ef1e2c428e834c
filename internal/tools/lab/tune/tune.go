// Package tune improves the search's constants by simultaneous perturbation
// stochastic approximation (SPSA): it nudges all of them up or down at random,
// plays that against the opposite nudge, and moves towards the winner.
package tune

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/wholefile"
)

// Values holds constants by name.
type Values map[string]int

// Options configures a run.
type Options struct {
	// Path is the file that keeps the state, from which an interrupted run goes on.
	Path   string
	Start  Values
	Rounds int
	// Nudge is the share of its first value by which a constant is nudged in the last round.
	Nudge float64
	// Rate is the share of its nudge by which a constant moves for each game won.
	Rate float64
	// Play returns the games that a won over b, less those that it lost.
	Play     func(ctx context.Context, round int, a, b Values) (lead int, err error)
	Progress io.Writer
}

type state struct {
	Start   Values             `json:"start"`
	Current map[string]float64 `json:"current"`
	Rounds  int                `json:"rounds"`
}

// Run returns the values after all rounds, or so far if ctx ends.
func Run(ctx context.Context, options Options) (Values, error) {
	s, err := load(options)
	if err != nil {
		return nil, err
	}
	for s.Rounds < options.Rounds {
		nudges := s.nudges(options)
		lead, err := options.Play(ctx, s.Rounds, s.nudged(nudges, 1), s.nudged(nudges, -1))
		if ctx.Err() != nil {
			break
		}
		if err != nil {
			return nil, err
		}
		for name, nudge := range nudges {
			s.Current[name] = max(s.Current[name]+options.Rate*nudge*float64(lead), 0)
		}
		s.Rounds++
		if err := s.save(options.Path); err != nil {
			return nil, err
		}
		fmt.Fprintf(options.Progress, "round %d of %d: %+d\n", s.Rounds, options.Rounds, lead)
	}
	return s.nudged(nil, 0), nil
}

// nudges are wider at first. They depend only on the round, so that a resumed
// run repeats an unbroken one.
func (s *state) nudges(options Options) map[string]float64 {
	const narrowing = 0.101
	random := rand.New(rand.NewPCG(uint64(s.Rounds), 0))
	share := options.Nudge * math.Pow(float64(options.Rounds)/float64(s.Rounds+1), narrowing)
	nudges := map[string]float64{}
	for _, name := range slices.Sorted(maps.Keys(s.Start)) {
		sign := float64(2*random.IntN(2) - 1)
		nudges[name] = sign * max(share*float64(s.Start[name]), 0.5)
	}
	return nudges
}

func (s *state) nudged(nudges map[string]float64, direction float64) Values {
	values := Values{}
	for name, value := range s.Current {
		values[name] = max(int(math.Round(value+direction*nudges[name])), 0)
	}
	return values
}

func load(options Options) (*state, error) {
	data, err := os.ReadFile(options.Path)
	if errors.Is(err, os.ErrNotExist) {
		s := &state{Start: options.Start, Current: map[string]float64{}}
		for name, value := range options.Start {
			s.Current[name] = float64(value)
		}
		return s, nil
	}
	if err != nil {
		return nil, err
	}
	s := new(state)
	if err := json.Unmarshal(data, s); err != nil {
		return nil, fmt.Errorf("%s: %w", options.Path, err)
	}
	if !maps.Equal(s.Start, options.Start) || len(s.Current) != len(s.Start) {
		return nil, fmt.Errorf("%s began from other constants: give this run a new file", options.Path)
	}
	return s, nil
}

func (s *state) save(path string) error {
	data, err := json.MarshalIndent(s, "", "  ")
	if err != nil {
		return err
	}
	return wholefile.Write(path, data)
}
