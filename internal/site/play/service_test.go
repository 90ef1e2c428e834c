package play

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

var ctx = context.Background()

// cluster is two nodes that are not started, so that a test decides when their
// background work runs, and whose clock stands still until it is moved.
type cluster struct {
	t          *testing.T
	db         *store.DB
	a, b       *Service
	millis     atomic.Int64
	red, black *store.User
}

func eachCluster(t *testing.T, test func(t *testing.T, c *cluster)) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		c := &cluster{t: t, db: db}
		c.millis.Store(1e12)
		options := Options{Now: func() time.Time { return time.UnixMilli(c.millis.Load()) }}
		c.a, c.b = New(db, options), New(db, options)
		t.Cleanup(c.a.Close)
		t.Cleanup(c.b.Close)
		c.must(c.a.beat(ctx))
		c.must(db.Write(ctx, func(tx *store.Tx) (err error) {
			if c.red, err = tx.CreateUser(ctx, c.a.Now()); err == nil {
				c.black, err = tx.CreateUser(ctx, c.a.Now())
			}
			return err
		}))
		test(t, c)
	})
}

func (c *cluster) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

// pass lets time go by with the site up.
func (c *cluster) pass(d time.Duration) {
	_, err := c.db.Exec(ctx, `UPDATE nodes SET seen_at = ?`, c.millis.Add(d.Milliseconds()))
	c.must(err)
}

// start pairs the players and plays the moves on node a.
func (c *cluster) start(adjust func(*game.Terms), moves string) (id string) {
	c.t.Helper()
	terms := game.Standard()
	adjust(&terms)
	c.must(c.db.Write(ctx, func(tx *store.Tx) (err error) {
		id, err = c.a.Pair(ctx, tx, terms, c.red.ID, c.black.ID)
		return err
	}))
	for ply, move := range strings.Fields(moves) {
		c.must(c.move(c.a, id, ply, move))
	}
	return id
}

func (c *cluster) move(node *Service, id string, ply int, text string) error {
	user := [2]int64{c.red.ID, c.black.ID}[ply%2]
	_, err := node.Move(ctx, id, Move{User: user, Ply: ply, Text: text, Lag: time.Second})
	return err
}

func (c *cluster) stored(id string) *game.State {
	c.t.Helper()
	state, err := store.FindGame(ctx, c.db, id)
	c.must(err)
	return state
}

func untimed(*game.Terms)         {}
func oneMinute(terms *game.Terms) { terms.Time.Initial = time.Minute }

func TestNodesWithOldCopiesCatchUp(t *testing.T) {
	eachCluster(t, func(t *testing.T, c *cluster) {
		id := c.start(untimed, "")
		for ply, move := range strings.Fields("h2e2 h9g7 h0g2 i9h9") {
			c.must(c.move([]*Service{c.a, c.b}[ply%2], id, ply, move))
		}
		c.must(c.move(c.b, id, 4, "i0h0"))
		_, err := c.a.Resign(ctx, id, c.red.ID) // a's copy allows it, but is two moves behind
		c.must(err)
		if state := c.stored(id); len(state.Moves) != 5 || state.Result != xiangqi.BlackWins {
			t.Errorf("stored %v and %s", state.Moves, state.Result)
		}
	})
}

func TestAMoveThatRacesTheFlagHasOneOutcome(t *testing.T) {
	eachCluster(t, func(t *testing.T, c *cluster) {
		// Node b's clock is ahead, so it sees the flag fall while a still takes the move.
		c.b.clock = func() time.Time { return time.UnixMilli(c.millis.Load()).Add(time.Second) }
		var results atomic.Int64
		c.b.OnResult(func(_ context.Context, tx *store.Tx, _, _ *game.State) error {
			tx.AfterCommit(func() { results.Add(1) })
			return nil
		})
		var flagged int64
		for round := range 12 {
			id := c.start(oneMinute, "h2e2 h9g7")
			watch, err := c.a.Watch(ctx, id, func() {}, func() {})
			c.must(err)
			_, err = c.b.Game(ctx, id)
			c.must(err)
			c.pass(time.Minute - 100*time.Millisecond)
			c.must(errors.Join(c.a.beat(ctx), c.b.beat(ctx)))

			var moveErr, flagErr error
			racers := [2]func(){
				func() { moveErr = c.move(c.a, id, 2, "h0g2") },
				func() { flagErr = c.b.wake(ctx, id) },
			}
			var race sync.WaitGroup
			race.Go(racers[round%2])
			race.Go(racers[1-round%2])
			race.Wait()
			c.must(flagErr)

			state, shown := c.stored(id), len(watch.Latest().Moves)
			moveStands := moveErr == nil && len(state.Moves) == 3 && shown == 3 && !state.Over()
			flagFell := errors.Is(moveErr, game.ErrOver) && len(state.Moves) == 2 && shown == 2 && state.Reason == game.ByTimeout
			if !moveStands && !flagFell {
				t.Fatalf("the move got %v; stored %v %q; shown %d moves", moveErr, state.Moves, state.Reason, shown)
			}
			if flagFell {
				flagged++
			}
			watch.Close(ctx)
		}
		if results.Load() != flagged {
			t.Errorf("%d flags fell, and the hook took effect %d times", flagged, results.Load())
		}
	})
}

func TestAResultCommitsWithItsHooksOrNotAtAll(t *testing.T) {
	eachCluster(t, func(t *testing.T, c *cluster) {
		failure := errors.New("no ratings today")
		c.a.OnStart(func(_ context.Context, _ *store.Tx, state *game.State) error {
			state.Seats[xiangqi.Red].Rating = 1500
			return nil
		})
		c.a.OnResult(func(_ context.Context, _ *store.Tx, _, after *game.State) error {
			after.Seats[xiangqi.Red].RatingChange -= 8
			return failure
		})
		id := c.start(untimed, "h2e2 h9g7")
		if _, err := c.a.Resign(ctx, id, c.red.ID); err != failure || c.stored(id).Over() {
			t.Fatalf("resigning gave %v and stored %q", err, c.stored(id).Reason)
		}
		failure = nil
		snapshot, err := c.a.Resign(ctx, id, c.red.ID)
		c.must(err)
		want := game.Seat{User: c.red.ID, Rating: 1500, RatingChange: -8}
		if shown, stored := snapshot.Seats[xiangqi.Red], c.stored(id).Seats[xiangqi.Red]; shown != want || stored != want {
			t.Errorf("shown %+v and stored %+v, want %+v", shown, stored, want)
		}
		if totals, _ := c.db.Totals(ctx, store.TotalsFilter{}); totals != (store.Totals{Black: 1}) {
			t.Errorf("totals %+v", totals)
		}
	})
}

func TestAnyNodeEndsAGameOnTimeWithNobodyThere(t *testing.T) {
	eachCluster(t, func(t *testing.T, c *cluster) {
		id := c.start(func(terms *game.Terms) { terms.Time.Days = 1 }, "h2e2")
		c.pass(23 * time.Hour)
		c.must(c.move(c.a, id, 1, "h9g7"))
		c.pass(23 * time.Hour)
		c.must(c.b.wakeDueGames(ctx))
		if due, _ := c.db.GamesToWake(ctx, c.b.Now(), 1); c.stored(id).Over() || len(due) > 0 {
			t.Fatalf("with an hour left the game is over (%v) or still due (%v)", c.stored(id).Over(), due)
		}
		c.pass(time.Hour)
		c.must(c.b.wakeDueGames(ctx))
		if state := c.stored(id); state.Result != xiangqi.BlackWins || state.Reason != game.ByTimeout {
			t.Errorf("stored %s %q", state.Result, state.Reason)
		}
	})
}

func TestNobodyLosesOnTimeToAnOutage(t *testing.T) {
	eachCluster(t, func(t *testing.T, c *cluster) {
		moved, woken := c.start(oneMinute, "h2e2 h9g7"), c.start(oneMinute, "h2e2 h9g7")
		c.pass(10 * time.Second)
		c.millis.Add(time.Hour.Milliseconds())
		c.must(c.move(c.a, moved, 2, "h0g2"))
		c.must(c.b.wakeDueGames(ctx))
		for id, want := range map[string]time.Duration{moved: 50500 * time.Millisecond, woken: 50 * time.Second} {
			if state := c.stored(id); state.Over() || state.TimeLeft(xiangqi.Red, c.a.Now()) != want {
				t.Errorf("reason %q, and Red has %v; want %v", state.Reason, state.TimeLeft(xiangqi.Red, c.a.Now()), want)
			}
		}
	})
}

func TestNobodyLosesATurnBasedGameToAnOutage(t *testing.T) {
	eachCluster(t, func(t *testing.T, c *cluster) {
		id := c.start(func(terms *game.Terms) { terms.Time.Days = 1 }, "h2e2 h9g7")
		c.pass(23 * time.Hour)
		c.millis.Add((2 * time.Hour).Milliseconds())
		c.must(c.a.wakeDueGames(ctx))
		if state := c.stored(id); state.Over() || state.TimeLeft(xiangqi.Red, c.a.Now()) != time.Hour {
			t.Errorf("reason %q, and Red has %v; want an hour", state.Reason, state.TimeLeft(xiangqi.Red, c.a.Now()))
		}
	})
}

func TestAnotherNodeMakesTheComputersMoveAndPollingFindsIt(t *testing.T) {
	eachCluster(t, func(t *testing.T, c *cluster) {
		c.a.Close()
		terms := game.Standard()
		terms.Opponent, terms.Level = game.Computer, 1
		created, err := c.a.Create(ctx, terms, c.black, xiangqi.Black)
		c.must(err)
		watcher := New(c.db, Options{Now: c.a.clock})
		defer watcher.Close()
		watcher.background.Go(watcher.refreshOutdated)
		changed, moved := make(chan bool, 10), make(chan bool, 10)
		watch, err := watcher.Watch(ctx, created.ID, func() { changed <- true }, func() {})
		c.must(err)
		defer watch.Close(ctx)

		c.pass(2 * time.Second)
		c.must(c.b.beat(ctx))
		c.must(c.b.wakeDueGames(ctx))
		mover, err := c.b.Watch(ctx, created.ID, func() { moved <- true }, func() {})
		c.must(err)
		defer mover.Close(ctx)
		for len(mover.Latest().Moves) == 0 {
			<-moved
		}
		c.must(watcher.poll(ctx))
		for len(watch.Latest().Moves) == 0 {
			select {
			case <-changed:
			case <-time.After(time.Minute):
				t.Fatalf("the watcher saw no move; stored: %v", c.stored(created.ID).Moves)
			}
		}
	})
}

func TestTheMinuteOfAbsenceBeginsWhenAVisitEnds(t *testing.T) {
	eachCluster(t, func(t *testing.T, c *cluster) {
		id := c.start(func(terms *game.Terms) { terms.Time.Initial = time.Hour }, "h2e2 h9g7 h0g2")
		claimAfter := func(wait time.Duration, want error) {
			t.Helper()
			c.pass(wait)
			if _, err := c.a.Claim(ctx, id, c.red.ID); !errors.Is(err, want) {
				t.Fatalf("after %v the claim gave %v, want %v", wait, err, want)
			}
		}
		c.must(c.b.beat(ctx))
		board, err := c.a.Watch(ctx, id, func() {}, func() {})
		c.must(err)
		c.must(board.Attend(ctx, c.black.ID))
		board.Close(ctx)
		visit := c.b.Visit(c.black.ID)
		c.must(visit.Attend(ctx))
		claimAfter(5*time.Minute, game.ErrOpponentPresent)
		visit.Close(ctx)
		claimAfter(game.AwayTime-time.Second, game.ErrOpponentPresent)
		claimAfter(time.Second, nil)
	})
}

func TestNoEngineHelpWithOnesOwnRatedGame(t *testing.T) {
	eachCluster(t, func(t *testing.T, c *cluster) {
		c.red.Name, c.black.Name = "RedHorse", "QuietCannon" // only members' games are rated
		c.must(c.db.Write(ctx, func(tx *store.Tx) error {
			return errors.Join(tx.UpdateUser(ctx, c.red), tx.UpdateUser(ctx, c.black))
		}))
		id := c.start((*game.Terms).MakeRated, "h2e2 h9g7")
		copied, err := xiangqi.ParseFEN(xiangqi.StartFEN + " moves h2e2 h9g7")
		c.must(err)
		candidate, err := copied.Play(copied.LegalMoves()[0])
		c.must(err)
		_, _, inGame := c.a.Hint(ctx, id, c.red.ID)
		_, _, inCopy := c.a.Hint(ctx, c.start(untimed, "h2e2 h9g7"), c.red.ID)
		_, _, inMirror := c.a.Hint(ctx, c.start(untimed, "b2e2 b9c7"), c.red.ID)
		exchanged, err := xiangqi.ParseFEN("rnbakabnr/9/1c2c4/p1p1p1p1p/9/9/P1P1P1P1P/1C4NC1/9/RNBAKAB1R b")
		c.must(err)
		inCandidate, inExchanged := c.a.MayAnalyse(ctx, c.black.ID, candidate), c.a.MayAnalyse(ctx, c.red.ID, exchanged)
		for _, err := range []error{inGame, inCopy, inMirror, inCandidate, inExchanged} {
			if !errors.Is(err, game.ErrRated) {
				t.Errorf("got %v", err)
			}
		}
		c.must(c.a.MayAnalyse(ctx, c.red.ID, xiangqi.Start()))
		c.must(c.a.Withdraw(ctx, c.red.ID))
		c.must(c.a.MayAnalyse(ctx, c.red.ID, copied))
	})
}

func TestHintsNeedNoOtherEngineHelp(t *testing.T) {
	eachCluster(t, func(t *testing.T, c *cluster) {
		id := c.start(func(terms *game.Terms) { terms.Permissions.EngineHelp = false }, "h2e2 h9g7")
		_, snapshot, err := c.a.Hint(ctx, id, c.red.ID)
		c.must(err)
		if err := c.a.MayAnalyse(ctx, c.red.ID, *snapshot.Position); !errors.Is(err, game.ErrNotAllowed) {
			t.Errorf("analysing gave %v", err)
		}
	})
}

func TestAMoveCommitsWithItsJobOrNotAtAll(t *testing.T) {
	const kind jobs.Kind = "tell"
	eachCluster(t, func(t *testing.T, c *cluster) {
		failure := errors.New("no room for the job")
		c.a.OnMove(MoveHook{
			Wants: func(state *game.State) bool { return state.Turn() == xiangqi.Red },
			Run: func(ctx context.Context, tx *store.Tx, state *game.State) error {
				return errors.Join(jobs.Add(ctx, tx, kind, state.ID), failure)
			},
		})
		id := c.start(untimed, "h2e2") // unwanted, so the hook cannot fail it
		want := func(moves int, job bool) {
			t.Helper()
			pending, err := jobs.Pending(ctx, c.db, kind)
			c.must(err)
			if stored := c.stored(id).Moves; len(stored) != moves || pending != job {
				t.Errorf("stored %v, and a job is pending: %v", stored, pending)
			}
		}
		if err := c.move(c.a, id, 1, "h9g7"); !errors.Is(err, failure) {
			t.Errorf("the move gave %v", err)
		}
		want(1, false)
		failure = nil
		c.must(c.move(c.a, id, 1, "h9g7"))
		want(2, true)

		failure = errors.New("an offer is no move")
		_, err := c.a.Draw(ctx, id, c.red.ID, false)
		c.must(err)
	})
}
