package load

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// Format is a kind of event.
type Format string

// The formats that can be run.
const (
	Arena Format = "arena"
	Swiss Format = "swiss"
)

const (
	minEventGames = 2

	// calmRounds is the length of a Swiss with no kills.
	calmRounds = 5

	// arrivals is how many players sign up at once. Each may hash a password.
	arrivals = 8

	// lookPause is how long the organiser waits between looks at the event.
	lookPause = 100 * time.Millisecond
)

// event is a run in which the site pairs the players.
type event struct {
	*run
	path      string
	rounds    int // of a Swiss
	organiser *client
	entrants  []*entrant
	working   sync.WaitGroup

	mu      sync.Mutex
	waiting map[string]*entrant // by game, the first of its players to hear of it
	tables  []*table            // one for each game

	begun, ended atomic.Int64 // games
	shown        atomic.Int64 // messages that spectators have had from the event's page
}

// eventState is what the run reads of the event itself.
type eventState struct {
	ID, Status, Hold    string
	StartedAt, ClosedAt time.Time
}

// holdEvent runs an event from its first entry to the audit.
func (r *run) holdEvent(ctx context.Context) (*Report, error) {
	// A crowd that came back all at once would not be like browsers, which wait.
	r.retryPause = max(briefPause, time.Duration(r.config.Games)*2*time.Millisecond)
	e := &event{run: r, waiting: map[string]*entrant{}}
	if r.config.Event == Swiss {
		e.rounds = calmRounds
		if r.config.Kills > 0 {
			e.rounds = r.config.Kills/2 + 1 // see awaitKill
		}
	}
	report, err := e.play(ctx)
	if err != nil {
		return nil, err
	}
	report.Rounds, report.Shown = e.rounds, e.shown.Load()
	if err := r.audit(ctx, e.tables, report); err != nil {
		return nil, err
	}
	return report, e.auditEvent(ctx, report)
}

func (e *event) play(ctx context.Context) (*Report, error) {
	ctx, stop := context.WithCancel(ctx)
	defer e.working.Wait()
	defer stop()
	if err := e.create(ctx); err != nil {
		return nil, err
	}
	if err := e.gather(ctx); err != nil {
		return nil, err
	}
	for i := range e.config.Spectators {
		e.addSpectator(ctx, i)
	}
	for i := range e.config.Hints {
		e.working.Go(func() { e.keepEngineBusy(ctx, i) })
	}
	if err := e.change(ctx, object{"automatic": true, "startsAt": time.Now()}); err != nil {
		return nil, err
	}
	return e.measure(ctx, e.seeThrough)
}

func (e *event) create(ctx context.Context) error {
	e.organiser = e.newClient(0)
	if err := e.organiser.signUp(ctx, true); err != nil {
		return err
	}
	grant := exec.CommandContext(ctx, e.config.Program, "admin", "grant", e.organiser.name, "--db", e.config.Database)
	if output, err := grant.CombinedOutput(); err != nil {
		return fmt.Errorf("making an organiser: %w: %s", err, output)
	}
	settings := object{"name": e.organiser.name, "format": e.config.Event, "venue": "online", "clock": liveClock}
	if e.config.Event == Swiss {
		settings["rounds"], settings["break"], settings["tieBreaks"] = e.rounds, 0, recountedTieBreaks
	} else {
		settings["length"] = int((24 * time.Hour).Seconds()) // until ringBell
	}
	var created eventState
	err := e.organiser.call(ctx, "/tournaments", settings, &created)
	e.path = "/tournaments/" + created.ID
	return err
}

// gather has every player join, and open their socket of events.
func (e *event) gather(ctx context.Context) error {
	started := time.Now()
	var group errgroup.Group
	group.SetLimit(arrivals)
	for i := range 2 * e.config.Games {
		player := &entrant{client: *e.newClient(i)}
		e.entrants = append(e.entrants, player)
		group.Go(func() error { return e.arrive(ctx, player, fmt.Sprint("Load ", i+1)) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	fmt.Fprintf(e.config.Log, "%d players joined in %.1f s\n", len(e.entrants), time.Since(started).Seconds())
	return nil
}

// keepUp repeats a task in the background until ctx ends, with a pause after each failure.
func (e *event) keepUp(ctx context.Context, task func() error) {
	e.working.Go(func() {
		for ctx.Err() == nil {
			if err := task(); err != nil {
				e.backOff(ctx, err)
			}
		}
	})
}

func (e *event) change(ctx context.Context, settings object) error {
	return e.organiser.send(ctx, http.MethodPatch, e.path, settings, nil)
}

// seeThrough returns when the event is over and every player has heard all about it.
func (e *event) seeThrough(ctx context.Context) error {
	if err := e.killRepeatedly(ctx, e.awaitKill); err != nil {
		return err
	}
	if e.config.Event == Arena {
		if err := e.ringBell(ctx); err != nil {
			return err
		}
	}
	var state eventState
	err := e.await(ctx, "the event to finish", func() bool {
		pause(ctx, lookPause)
		var pending struct{ Boards []struct{} }
		return e.organiser.call(ctx, e.path, nil, &state) == nil && state.Status == "finished" &&
			e.organiser.call(ctx, e.path+"/boards?pending=true&limit=1", nil, &pending) == nil && len(pending.Boards) == 0
	})
	if err != nil {
		return fmt.Errorf("%w, which is %+v", err, state)
	}
	return e.await(ctx, "every player to hear of their last result", e.allHaveHeard)
}

// awaitKill waits for the results of half as many games as are played at once. In
// a Swiss, every second kill so comes while the next round is paired or started.
func (e *event) awaitKill(ctx context.Context, kill int) error {
	enough := int64((kill + 1) * e.config.Games / 2)
	if err := e.await(ctx, fmt.Sprint("result ", enough), func() bool { return e.ended.Load() >= enough }); err != nil {
		return err
	}
	fmt.Fprintf(e.config.Log, "kill %d, after %d results\n", kill+1, e.ended.Load())
	const pairingTime = 4 * time.Millisecond // for each board, roughly
	return pause(ctx, rand.N(pairingTime*time.Duration(e.config.Games)))
}

// ringBell ends an arena in the midst of play, by making it shorter.
func (e *event) ringBell(ctx context.Context) error {
	if e.config.Kills == 0 {
		if err := pause(ctx, e.config.Duration); err != nil {
			return err
		}
	}
	return e.await(ctx, "the arena to be made shorter", func() bool {
		pause(ctx, lookPause)
		var state eventState
		return e.organiser.call(ctx, e.path, nil, &state) == nil && !state.StartedAt.IsZero() &&
			e.change(ctx, object{"length": int(time.Since(state.StartedAt).Seconds()) + 1}) == nil
	})
}

func (e *event) allHaveHeard() bool {
	var endings int64
	for _, player := range e.entrants {
		endings += player.endings.Load()
	}
	return e.ended.Load() == e.begun.Load() && endings >= 2*e.begun.Load()
}
