package load

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"

	"github.com/coder/websocket"
)

const (
	briefPause = 50 * time.Millisecond
	patience   = 30 * time.Second
)

// receipt is what the server has acknowledged of one game.
type receipt struct {
	id       string
	script   []string
	plies    int
	resigned bool
	result   string // once it is acknowledged, in an event
}

// check returns what is missing from the stored game.
func (r *receipt) check(stored storedGame) error {
	switch moves := stored.Moves; {
	case len(moves) < r.plies:
		return fmt.Errorf("game %s: %d moves were acknowledged, but %d are stored", r.id, r.plies, len(moves))
	case len(moves) > len(r.script) || !slices.Equal(moves, r.script[:len(moves)]):
		return fmt.Errorf("game %s: the stored moves %v were never sent", r.id, moves)
	case r.resigned && stored.Reason != "resignation":
		return fmt.Errorf("game %s: an acknowledged resignation is not stored", r.id)
	case r.result != "" && stored.Result != r.result:
		return fmt.Errorf("game %s: the players ended it %s, but %s is stored", r.id, r.result, stored.Result)
	default:
		return nil
	}
}

type storedGame struct {
	ID     string
	Moves  []string
	Result string
	Reason string
}

// table is two players who play one game after another.
type table struct {
	*run
	players  [2]*client
	receipts []*receipt
	faults   []error
	delays   []time.Duration

	game    *receipt // nil between games
	shown   [2]*page
	sockets [2]*websocket.Conn
	heard   chan news // nil while not connected
	hangUp  func()
	timeout *time.Timer
}

// prepare does whatever is missing before the next move can be sent.
func (t *table) prepare(ctx context.Context) error {
	if t.game != nil && t.game.plies == len(t.game.script) {
		if err := t.resign(ctx); err != nil {
			return err
		}
	}
	if t.game == nil {
		if err := t.startGame(ctx); err != nil {
			return err
		}
	}
	if t.config.Pages {
		if err := t.turnPages(ctx); err != nil {
			return err
		}
	}
	if t.heard == nil {
		return t.connect(ctx)
	}
	return nil
}

func (t *table) startGame(ctx context.Context) error {
	id, err := t.pair(ctx)
	if err != nil {
		return err
	}
	script := t.scripts[rand.IntN(len(t.scripts))][:t.config.Plies]
	if len(t.receipts) == 0 {
		// First games are cut short, so that games end and start at a steady rate.
		script = script[:2+rand.IntN(len(script)-1)]
	}
	t.game = &receipt{id: id, script: script}
	t.receipts = append(t.receipts, t.game)
	return nil
}

func (t *table) resign(ctx context.Context) error {
	if err := t.command(ctx, len(t.receipts)%2, "resign"); err != nil {
		return err
	}
	t.game.resigned = true
	t.game = nil
	t.disconnect()
	return nil
}

// command sends a step that ends the game. A conflict says that an earlier try was stored.
func (t *table) command(ctx context.Context, side int, name string) error {
	err := t.players[side].call(ctx, "/games/"+t.game.id+"/"+name, object{}, nil)
	if refused, ok := errors.AsType[*refusal](err); ok && refused.status == http.StatusConflict {
		return nil
	}
	return err
}

// connect opens both sockets, and checks that nothing acknowledged has gone.
func (t *table) connect(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	t.heard, t.hangUp = make(chan news, 4), cancel
	for side, player := range t.players {
		var err error
		if t.sockets[side], err = player.connect(ctx, t.game.id, side, t.heard); err != nil {
			return err
		}
	}
	acknowledged := t.game.plies
	for range t.players {
		first, err := t.listen(ctx)
		if err != nil {
			return err
		}
		if first.ply < acknowledged {
			t.faults = append(t.faults, fmt.Errorf("game %s: %d moves were acknowledged, but %d are stored",
				t.game.id, acknowledged, first.ply))
			t.game.plies = first.ply
		}
	}
	return nil
}

func (t *table) disconnect() {
	if t.heard == nil {
		return
	}
	t.hangUp()
	for _, socket := range t.sockets {
		if socket != nil {
			socket.CloseNow()
		}
	}
	t.sockets, t.heard = [2]*websocket.Conn{}, nil
}

// listen waits for news. A move that either player hears of is acknowledged.
func (t *table) listen(ctx context.Context) (news, error) {
	t.timeout.Reset(patience)
	select {
	case heard := <-t.heard:
		t.game.plies = max(t.game.plies, heard.ply)
		return heard, heard.err
	case <-t.timeout.C:
		return news{}, fmt.Errorf("game %s: no answer in %v", t.game.id, patience)
	case <-ctx.Done():
		return news{}, ctx.Err()
	}
}

// move plays the next move and returns when the opponent heard of it.
func (t *table) move(ctx context.Context) (arrived time.Time, err error) {
	ply := t.game.plies
	mover := ply % 2
	message := fmt.Appendf(nil, `{"type":"move","ply":%d,"move":%q}`, ply, t.game.script[ply])
	if err := t.sockets[mover].Write(context.Background(), websocket.MessageText, message); err != nil {
		return arrived, err
	}
	for told := [2]bool{}; !told[0] || !told[1]; {
		heard, err := t.listen(ctx)
		if err != nil {
			return arrived, err
		}
		if heard.ply > ply && !told[heard.side] {
			told[heard.side] = true
			if heard.side != mover {
				arrived = heard.at
			}
		}
	}
	return arrived, nil
}

// ready repeats prepare until a move can be sent, and reports false if ctx ends.
func (t *table) ready(ctx context.Context) bool {
	for ctx.Err() == nil {
		err := t.prepare(ctx)
		if err == nil && t.game.plies < len(t.game.script) {
			return true
		}
		if err != nil {
			t.recover(ctx, err)
		}
	}
	return false
}

func (t *table) recover(ctx context.Context, err error) {
	t.disconnect()
	t.backOff(ctx, err)
}

// play moves once in each interval until ctx ends. A move's delay counts from
// when it was due, so a slow server cannot hide by slowing the players down.
func (t *table) play(ctx context.Context, due time.Time, interval time.Duration) {
	alarm := time.NewTimer(0)
	for t.ready(ctx) {
		alarm.Reset(time.Until(due))
		select {
		case <-alarm.C:
		case <-ctx.Done():
			return
		}
		arrived, err := t.move(ctx)
		if err != nil {
			t.recover(ctx, err)
			due = time.Now()
			continue
		}
		t.moves.Add(1)
		if !due.Before(t.measureFrom) {
			t.delays = append(t.delays, arrived.Sub(due))
		}
		due = due.Add(interval)
	}
}
