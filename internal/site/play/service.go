// Package play runs live games, bringing the store, the engine and watchers
// together.
//
// The database is the only authority. A node keeps a copy of the games in use,
// applies a command to its copy, and stores the result only if the stored
// version is still the one that it started from; otherwise it reloads and tries
// again. Nothing is acknowledged or shown before it is stored.
package play

import (
	"context"
	"crypto/rand"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Options are a Service's surroundings. The zero value works.
type Options struct {
	Engines   *enginepool.Searchers
	Externals enginepool.Externals
	Log       *slog.Logger
	Now       func() time.Time
}

// StartHook runs inside the transaction that fills a game's second seat, before
// the game is stored. It may set the seats' ratings and holidays, or refuse the game.
type StartHook func(ctx context.Context, tx *store.Tx, state *game.State) error

// ResultHook runs inside the transaction that ends or aborts a game, after the
// game is stored, and so takes effect exactly once. If before is over too, an
// organiser has corrected the result, or a game from a real board has kept its result
// but gained moves or become rated. It may set the ratings in after's seats.
type ResultHook func(ctx context.Context, tx *store.Tx, before, after *game.State) error

// EndingHook is a ResultHook that runs before a changed game is stored, and may not
// alter it. It is for an owner of games, whose own lock must be taken before theirs.
type EndingHook func(ctx context.Context, tx *store.Tx, before, after *game.State) error

// MoveHook is for work that must follow a move or a takeback, and usually adds a
// job or an event.
type MoveHook struct {
	// Wants chooses the moves, by the game as it then stands, and must be quick.
	// A move that no hook wants is stored by one statement, with no transaction
	// of its own.
	Wants func(state *game.State) bool

	// Run runs inside the transaction that stores the move.
	Run func(ctx context.Context, tx *store.Tx, state *game.State) error
}

// OfferHook runs inside the transaction that makes, declines or withdraws an offer,
// after the game is stored. For an offer that a move lets lapse, it runs only if a
// MoveHook wants that move.
type OfferHook func(ctx context.Context, tx *store.Tx, before, after *game.State) error

// Service is one node's view of the live games. It is safe for concurrent use.
type Service struct {
	db        *store.DB
	engines   *enginepool.Searchers
	externals enginepool.Externals
	log       *slog.Logger
	clock     func() time.Time
	node      string

	startHooks  []StartHook
	endingHooks []EndingHook
	resultHooks []ResultHook
	moveHooks   []MoveHook
	offerHooks  []OfferHook
	clockHooks  []ClockHook

	mu       sync.Mutex
	rooms    map[string]*room
	outdated map[string]bool  // watched games that another node has changed
	thinking map[string]int64 // the version to which the computer is replying, by game

	refresh chan struct{}
	sockets atomic.Int64
	moves   atomic.Int64
	pulse   pulse

	background *jobs.Runner
}

// New returns a Service that carries out commands. Add hooks, then call Start
// for the work that nobody asks for.
func New(db *store.DB, options Options) *Service {
	if options.Engines == nil {
		options.Engines = enginepool.New(0).BuiltIn()
	}
	if options.Log == nil {
		options.Log = slog.New(slog.DiscardHandler)
	}
	if options.Now == nil {
		options.Now = time.Now
	}
	return &Service{
		db:        db,
		engines:   options.Engines,
		externals: options.Externals,
		log:       options.Log,
		clock:     options.Now,
		node:      rand.Text()[:8],
		rooms:     map[string]*room{},
		outdated:  map[string]bool{},
		thinking:  map[string]int64{},
		refresh:   make(chan struct{}, 1),

		background: jobs.NewRunner(db, options.Log),
	}
}

// OnStart adds a hook. Like the others, it must be called before Start.
func (s *Service) OnStart(hook StartHook) { s.startHooks = append(s.startHooks, hook) }

// OnEnding adds a hook.
func (s *Service) OnEnding(hook EndingHook) { s.endingHooks = append(s.endingHooks, hook) }

// OnResult adds a hook.
func (s *Service) OnResult(hook ResultHook) { s.resultHooks = append(s.resultHooks, hook) }

// OnMove adds a hook.
func (s *Service) OnMove(hook MoveHook) { s.moveHooks = append(s.moveHooks, hook) }

// OnOffer adds a hook.
func (s *Service) OnOffer(hook OfferHook) { s.offerHooks = append(s.offerHooks, hook) }

// MovesStored returns how many moves this node has stored.
func (s *Service) MovesStored() int64 { return s.moves.Load() }

// Now returns the time by the games' clock, as exactly as the store keeps it.
// It is wall time, so that a laptop's sleep shows as downtime.
func (s *Service) Now() time.Time { return time.UnixMilli(s.clock().UnixMilli()).UTC() }

// Start refunds any downtime, then ends games on time, resumes the computer's
// moves and follows the other nodes until Close.
func (s *Service) Start(ctx context.Context) error {
	if err := s.beat(ctx); err != nil {
		return err
	}
	s.db.OnGames(s.noteVersions)
	s.background.Go(s.refreshOutdated)
	// None of these backs off, since a late one costs somebody time on their clock.
	s.background.Repeat(jobs.Loop{Name: "heartbeat", Task: s.beatAndCountNodes, Every: heartbeatInterval})
	s.background.Repeat(jobs.Loop{Name: "ending games on time", Task: s.wakeDueGames, Every: wakeInterval})
	s.background.Repeat(jobs.Loop{Name: "polling watched games", Task: s.poll, Every: pollInterval})

	s.background.Repeat(jobs.Loop{Name: "tidying", Task: s.tidy, Every: tidyInterval})
	return nil
}

// Close stops all background work and waits for it.
func (s *Service) Close() { s.background.Close() }
