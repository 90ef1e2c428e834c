// Package match plays two engines against each other in pairs of games, judged
// by our rules, and says which is stronger. See docs/measurement.md.
package match

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/openings"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/player"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Config describes a match between engines A and B.
type Config struct {
	Players      [2]player.Player
	Rules        xiangqi.Rules
	Openings     []*xiangqi.Game // under Rules; none means random ones
	Seed         uint64          // orders and varies the openings
	Games        int             // at most; rounded up to whole pairs
	SPRT         SPRT
	Adjudication Adjudication
	TimeMargin   time.Duration // by which a clock may be overstepped
	Concurrency  int
	Journal      string    // the file of saved games, if any
	Progress     io.Writer // nil for silence

	openingOrder []int
}

// progressInterval keeps the log of a night's match short enough to read.
const progressInterval = 10 * time.Second

// Run plays the match, or what the journal shows to be left of it. When ctx
// ends it returns the tally so far without an error.
func Run(ctx context.Context, config Config) (*Tally, error) {
	config.openingOrder = rand.New(rand.NewPCG(config.Seed, 0)).Perm(len(config.Openings))
	if config.Progress == nil {
		config.Progress = io.Discard
	}
	// A misspelt option should fail before a journal is begun with it.
	first := &table{config: &config}
	defer first.close()
	if err := first.seat(ctx); err != nil {
		return nil, err
	}

	d := &director{config: &config, tally: newTally(&config), lastProgress: time.Now()}
	if config.Journal != "" {
		var err error
		if d.journal, err = openJournal(&config, d.tally.add); err != nil {
			return nil, err
		}
		defer d.journal.close()
	}

	group, playing := errgroup.WithContext(ctx)
	group.Go(func() error { return d.keepBusy(playing, first) })
	for range config.Concurrency - 1 {
		group.Go(func() error {
			t := &table{config: &config}
			defer t.close()
			return d.keepBusy(playing, t)
		})
	}
	err := group.Wait()
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		err = nil
	}
	return d.tally, err
}

// Random plies that make an opening from nothing, or a new one from a used one.
const (
	pliesFromScratch = 6
	pliesOnReuse     = 2
)

// opening returns the start of a pair. Engines limited by nodes would repeat a
// game exactly, and so overstate the evidence, if an opening came twice.
func (c *Config) opening(pair int) *xiangqi.Game {
	random := rand.New(rand.NewPCG(c.Seed, uint64(pair)+1))
	if len(c.Openings) == 0 {
		game := xiangqi.NewGame(xiangqi.Start(), c.Rules)
		openings.Vary(game, pliesFromScratch, random)
		return game
	}
	game := c.Openings[c.openingOrder[pair%len(c.Openings)]].Clone()
	if pair >= len(c.Openings) {
		openings.Vary(game, pliesOnReuse, random)
	}
	return game
}

// director hands games to the tables and collects the results.
type director struct {
	config *Config

	mutex        sync.Mutex
	tally        *Tally
	journal      *journal
	next         int
	lastProgress time.Time
}

func (d *director) keepBusy(ctx context.Context, t *table) error {
	for {
		number, more := d.nextGame()
		if !more {
			return nil
		}
		game, err := t.play(ctx, number)
		if err == nil {
			err = d.collect(game)
		}
		if err != nil {
			return err
		}
	}
}

// nextGame skips what is played already, and finishes a pair that has begun
// even when the SPRT is decided.
func (d *director) nextGame() (number int, more bool) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for d.tally.has(d.next) {
		d.next++
	}
	startsPair := d.next%2 == 0 && !d.tally.has(d.next+1)
	if startsPair && (d.next >= d.config.Games || d.tally.decision != "") {
		return 0, false
	}
	d.next++
	return d.next - 1, true
}

func (d *director) collect(game record) error {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.tally.add(game)
	if game.Detail != "" {
		fmt.Fprintf(d.config.Progress, "game %d (%s has Red) ends %s, %s: %s\n",
			game.Number, game.Red, game.Result, game.Reason, game.Detail)
	}
	if time.Since(d.lastProgress) >= progressInterval {
		d.lastProgress = time.Now()
		fmt.Fprintln(d.config.Progress, d.tally.Summary())
	}
	if d.journal == nil {
		return nil
	}
	return d.journal.write(game)
}
