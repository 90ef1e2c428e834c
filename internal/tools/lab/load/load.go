// Package load starts the site on loopback and plays many games on it over
// WebSockets, to measure it and to check that killing it loses nothing.
package load

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// concurrency is how many tables are set up or checked at once.
const concurrency = 64

// Config describes a run.
type Config struct {
	Program  string // the chuhe binary
	Database string // a file or a postgres:// URL
	Nodes    int    // the two players of a game use different ones
	Games    int
	Rated    bool
	Pages    bool // each player also does what a game's page does; not in an event
	Hints    int  // players who ask the engine for hints without pause
	Plies    int  // after which a game is resigned and another begun
	Rate     int  // moves a second, over all games
	WarmUp   time.Duration
	Duration time.Duration // ignored if there are kills
	Kills    int           // how many times a node gets SIGKILL and is restarted
	Log      io.Writer     // for progress; safe for concurrent use

	// With an Event, twice as many players as Games enter it, and it pairs them.
	Event      Format
	Spectators int
}

// run is what all tables share.
type run struct {
	config        Config
	nodes         []*Node
	web           *http.Client
	scripts       [][]string
	measureFrom   time.Time
	resultsBefore int // in a database that was not empty
	retryPause    time.Duration

	pages        sync.WaitGroup
	eventSockets atomic.Int64 // that pages hold open
	newsRead     atomic.Int64

	moves      atomic.Int64
	errors     atomic.Int64
	firstError atomic.Pointer[error]
}

func (r *run) noteError(err error) {
	r.errors.Add(1)
	r.firstError.CompareAndSwap(nil, &err)
}

// Run carries out a run. The error is about the run itself; what it found wrong
// with the site is in the report.
func Run(ctx context.Context, config Config) (*Report, error) {
	if config.Nodes < 1 || config.Games < 1 || config.Rate < 1 || config.Plies < 2 || config.Plies > scriptPlies {
		return nil, fmt.Errorf("nodes, games and rate must be positive, and plies from 2 to %d", scriptPlies)
	}
	if config.Event != "" && (config.Event != Arena && config.Event != Swiss || config.Games < minEventGames) {
		return nil, fmt.Errorf("an event is an %s or a %s, with at least %d games at once", Arena, Swiss, minEventGames)
	}
	transport := &http.Transport{MaxIdleConnsPerHost: concurrency}
	r := &run{config: config, web: &http.Client{Transport: transport, Timeout: patience}, scripts: newScripts()}
	r.retryPause = briefPause
	for range config.Nodes {
		node, err := StartNode(config.Program, config.Log, "--db", config.Database, "--no-rate-limits")
		if err != nil {
			return nil, err
		}
		defer node.Stop()
		r.nodes = append(r.nodes, node)
	}
	defer transport.CloseIdleConnections() // before the nodes stop, or they would wait for an unused one

	var err error
	if r.resultsBefore, err = r.countResults(ctx); err != nil {
		return nil, err
	}
	if config.Event != "" {
		return r.holdEvent(ctx)
	}

	playing, stop := context.WithCancel(ctx)
	defer r.pages.Wait()
	defer stop()
	tables, err := r.seat(playing)
	defer func() {
		for _, t := range tables {
			t.disconnect()
		}
	}()
	if err != nil {
		return nil, err
	}
	runtime.GC() // now, rather than in the midst of measuring
	report, err := r.play(playing, stop, tables)
	if err != nil {
		return nil, err
	}
	return report, r.audit(ctx, tables, report)
}

func (r *run) newClient(node int) *client {
	c := &client{web: r.web, node: node}
	for _, node := range r.nodes {
		c.nodes = append(c.nodes, node.URL)
	}
	return c
}

// seat starts every table's first game and opens its sockets.
func (r *run) seat(ctx context.Context) ([]*table, error) {
	started := time.Now()
	tables := make([]*table, r.config.Games)
	var group errgroup.Group
	group.SetLimit(concurrency)
	for i := range tables {
		tables[i] = &table{run: r, players: [2]*client{r.newClient(i), r.newClient(i + 1)}, timeout: time.NewTimer(0)}
		group.Go(func() error { return tables[i].prepare(ctx) })
	}
	if err := group.Wait(); err != nil {
		return tables, err
	}
	fmt.Fprintf(r.config.Log, "%d games started in %.1f s\n", len(tables), time.Since(started).Seconds())
	return tables, nil
}

func (r *run) play(ctx context.Context, stop func(), tables []*table) (*Report, error) {
	gap := time.Second / time.Duration(r.config.Rate)
	start := time.Now()
	r.measureFrom = start.Add(r.config.WarmUp)
	var players sync.WaitGroup
	for i, t := range tables {
		players.Go(func() { t.play(ctx, start.Add(gap*time.Duration(i)), gap*time.Duration(len(tables))) })
	}
	for i := range r.config.Hints {
		players.Go(func() { r.keepEngineBusy(ctx, i) })
	}
	report, err := r.measure(ctx, r.awaitEnd)
	stop()
	players.Wait()
	return report, err
}

func (r *run) awaitEnd(ctx context.Context) error {
	if r.config.Kills > 0 {
		return r.killRepeatedly(ctx, r.awaitMoves)
	}
	return pause(ctx, r.config.Duration)
}

// measure reports on the time from the end of the warm-up until wait returns.
func (r *run) measure(ctx context.Context, wait func(context.Context) error) (*Report, error) {
	if err := pause(ctx, time.Until(r.measureFrom)); err != nil {
		return nil, err
	}
	started, movesBefore, newsBefore := time.Now(), r.moves.Load(), r.newsRead.Load()
	serversBefore, _ := r.serverUsage()
	playersBefore, _ := usage(os.Getpid())
	if err := wait(ctx); err != nil {
		return nil, err
	}
	report := &Report{Config: r.config, Elapsed: time.Since(started), Moves: r.moves.Load() - movesBefore}
	report.EventSockets, report.NewsRead = r.eventSockets.Load(), r.newsRead.Load()-newsBefore
	report.ServerCPU, report.PeakMemory = r.serverUsage()
	report.ServerCPU -= serversBefore
	report.PlayerCPU, _ = usage(os.Getpid())
	report.PlayerCPU -= playersBefore
	return report, nil
}

func (r *run) serverUsage() (cpu time.Duration, peakMemory []int64) {
	for _, node := range r.nodes {
		used, peak := usage(node.PID())
		cpu, peakMemory = cpu+used, append(peakMemory, peak)
	}
	return cpu, peakMemory
}

// killRepeatedly kills the nodes in turn, each time that await returns.
func (r *run) killRepeatedly(ctx context.Context, await func(ctx context.Context, kill int) error) error {
	for kill := range r.config.Kills {
		if err := await(ctx, kill); err != nil {
			return err
		}
		node := r.nodes[kill%len(r.nodes)]
		node.Kill()
		if err := node.Restart(); err != nil {
			return err
		}
	}
	return nil
}

// awaitMoves waits for a random number of moves, so that a kill falls in the midst of play.
func (r *run) awaitMoves(ctx context.Context, _ int) error {
	enough := r.moves.Load() + int64(2*r.config.Games+rand.IntN(2*r.config.Games))
	return r.await(ctx, "play to resume", func() bool { return r.moves.Load() >= enough })
}

// await waits until a condition holds, and gives up if play stands still.
func (r *run) await(ctx context.Context, what string, condition func() bool) error {
	moves, movedAt := r.moves.Load(), time.Now()
	for !condition() {
		if latest := r.moves.Load(); latest != moves {
			moves, movedAt = latest, time.Now()
		}
		if time.Since(movedAt) > 2*patience {
			return fmt.Errorf("gave up waiting for %s", what)
		}
		if err := pause(ctx, time.Millisecond); err != nil {
			return err
		}
	}
	return nil
}

// backOff notes a failure and waits before the next try, unless the run is over.
func (r *run) backOff(ctx context.Context, err error) {
	if ctx.Err() == nil {
		r.noteError(err)
		pause(ctx, r.retryPause+rand.N(r.retryPause))
	}
}

func pause(ctx context.Context, length time.Duration) error {
	select {
	case <-time.After(length):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
