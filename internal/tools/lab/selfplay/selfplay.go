// Package selfplay makes training data from games of the engine against itself.
package selfplay

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/search"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/sample"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Options configures a run.
type Options struct {
	// Path is the file to fill. A run adds to what the file already holds.
	Path string
	// Samples is the number that the file should hold in the end.
	Samples int64
	// Network evaluates; nil selects the hand-written evaluation.
	Network *nnue.Network
	// Nodes is the count after which a search starts no further iteration.
	Nodes int64
	// Starts are lines of play. Each game begins
	// part of the way along one, and goes on with a few random moves.
	Starts  []*xiangqi.Game
	Threads int
	Seed    uint64
	// Progress, if not nil, is told the number of samples after each game.
	Progress func(samples int64)
}

// Run plays games until the file is full or ctx ends.
func Run(ctx context.Context, options Options) error {
	file, count, err := sample.Extend(options.Path)
	if err != nil {
		return err
	}
	out := &output{file: file, count: count, options: options}
	group, ctx := errgroup.WithContext(ctx)
	for thread := range max(options.Threads, 1) {
		p := player{
			options:  options,
			searcher: search.New(options.Network, 1, 1),
			// The count keeps a resumed run from playing the same games again.
			random: rand.New(rand.NewPCG(options.Seed, uint64(count)<<8+uint64(thread))),
		}
		group.Go(func() error {
			for full := count >= options.Samples; !full && ctx.Err() == nil; {
				samples, err := p.playGame(ctx)
				if err != nil {
					return err
				}
				if full, err = out.add(samples); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return errors.Join(group.Wait(), file.Close())
}

// output collects the games of all threads, each in one piece.
type output struct {
	mutex   sync.Mutex
	file    *os.File
	count   int64
	options Options
}

func (o *output) add(samples []sample.Sample) (full bool, err error) {
	data := make([]byte, 0, len(samples)*sample.Size)
	for _, s := range samples {
		data = append(data, s[:]...)
	}
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if _, err := o.file.Write(data); err != nil {
		return false, err
	}
	o.count += int64(len(samples))
	if o.options.Progress != nil {
		o.options.Progress(o.count)
	}
	return o.count >= o.options.Samples, nil
}
