// Package selfplay makes training data from games of the engine against itself.
package selfplay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/search"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/gamefile"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/openings"
)

// Amount says how much to play, as command-line flags.
type Amount struct {
	Positions int64 `default:"4000000" help:"Positions that a file of games should hold in the end."`
	Nodes     int64 `default:"400" help:"Nodes after which a search starts no further iteration."`
}

// Validate refuses settings out of range.
func (a Amount) Validate() error {
	if a.Positions < 1 || a.Nodes < 1 {
		return errors.New("--positions and --nodes must be positive")
	}
	return nil
}

// Options configures a run.
type Options struct {
	Amount
	// Path is the file to fill. A run adds to what the file already holds.
	Path    string
	Network *nnue.Network
	// Tables, if not nil, give the true results of the endings that they hold.
	Tables *endgame.Tables
	// Records are lines of play. Each game begins near a position of one.
	Records []openings.Record
	Threads int
	Seed    uint64
	// Progress, if not nil, gets a line now and then.
	Progress io.Writer
}

// Run plays games until the file is full or ctx ends.
func Run(ctx context.Context, options Options) error {
	out, err := openOutput(options)
	if err != nil {
		return err
	}
	held := out.file.Positions
	group, playing := errgroup.WithContext(ctx)
	for thread := range max(options.Threads, 1) {
		// The count keeps a resumed run from playing the same games again.
		random := rand.New(rand.NewPCG(options.Seed, uint64(held)<<8+uint64(thread)))
		p := player{opener{options.Records, random}, options.Nodes, search.New(options.Network, 1, 1), options.Tables}
		group.Go(func() error {
			for !out.isFull() && playing.Err() == nil {
				game, err := p.playGame(playing)
				if game != nil {
					err = out.add(game)
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
	return errors.Join(group.Wait(), out.file.Close(), ctx.Err())
}

// output collects the games of all threads.
type output struct {
	mutex     sync.Mutex
	file      *gamefile.Writer
	options   Options
	sometimes rate.Sometimes
}

func openOutput(options Options) (*output, error) {
	file, err := gamefile.Extend(options.Path)
	return &output{file: file, options: options, sometimes: rate.Sometimes{Interval: time.Minute}}, err
}

func (o *output) isFull() bool {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.file.Positions >= o.options.Positions
}

func (o *output) add(game *gamefile.Game) error {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	err := o.file.Add(game)
	if o.options.Progress != nil {
		o.sometimes.Do(func() {
			fmt.Fprintf(o.options.Progress, "%s: %d positions\n", o.options.Path, o.file.Positions)
		})
	}
	return err
}
