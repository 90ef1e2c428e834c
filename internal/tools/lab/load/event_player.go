package load

import (
	"context"
	"math/rand/v2"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/coder/websocket/wsjson"
)

// drawShare is how many of an event's games there are for each that is drawn.
const drawShare = 4

// entrant is a player in an event, who knows only what their socket of events says.
type entrant struct {
	client      // is only copied during play, since a client changes nodes
	user, entry int64

	// The listener's, until it has ended.
	cursor  string
	notices []notice
	reloads int

	endings atomic.Int64 // of games, that the player has heard of
}

// notice is a message on a user's socket of events.
type notice struct {
	Type, Cursor, Kind, Subject string
	Reload                      bool
}

// device returns another client of the same player, at any node.
func (p *entrant) device() *client {
	device := p.client
	device.node = rand.IntN(len(device.nodes))
	return &device
}

// arrive returns once the player has joined and is listening.
func (e *event) arrive(ctx context.Context, player *entrant, name string) error {
	if err := player.signUp(ctx, e.config.Rated); err != nil {
		return err
	}
	var me, entry struct{ ID int64 }
	if err := player.call(ctx, "/me", nil, &me); err != nil {
		return err
	}
	if err := player.call(ctx, e.path+"/join", object{"name": name}, &entry); err != nil {
		return err
	}
	player.user, player.entry = me.ID, entry.ID

	var listening atomic.Bool
	e.keepUp(ctx, func() error { return e.listen(ctx, player, &listening) })
	return e.await(ctx, "a socket of events", listening.Load)
}

// listen follows the player's events from their cursor until the socket breaks.
func (e *event) listen(ctx context.Context, player *entrant, listening *atomic.Bool) error {
	conn, err := player.device().dial(ctx, "/events/socket?after="+url.QueryEscape(player.cursor))
	if err != nil {
		return err
	}
	defer conn.CloseNow()
	for {
		var heard notice
		if err := wsjson.Read(ctx, conn, &heard); err != nil {
			return err
		}
		if heard.Reload && player.cursor != "" {
			player.reloads++
		}
		player.cursor = heard.Cursor
		listening.Store(true)
		if heard.Type == "event" {
			player.notices = append(player.notices, heard)
		}
		switch heard.Kind {
		case "game-started":
			e.sitDown(ctx, player, heard.Subject)
		case "game-ended":
			player.endings.Add(1)
		}
	}
}

// sitDown starts play once both of a game's players have heard of it.
func (e *event) sitDown(ctx context.Context, player *entrant, game string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	opponent := e.waiting[game]
	if opponent == nil || opponent == player {
		e.waiting[game] = player
		return
	}
	delete(e.waiting, game)
	script := e.scripts[rand.IntN(len(e.scripts))][:2+rand.IntN(e.config.Plies-1)]
	t := &table{run: e.run, players: [2]*client{player.device(), opponent.device()}, timeout: time.NewTimer(0)}
	t.game = &receipt{id: game, script: script}
	t.receipts = []*receipt{t.game}
	e.tables = append(e.tables, t)
	e.begun.Add(1)
	e.working.Go(func() {
		defer t.disconnect()
		if t.playGiven(ctx) {
			e.ended.Add(1)
		}
	})
}

// playGiven plays the table's one game to a random result, and reports false if ctx ends first.
func (t *table) playGiven(ctx context.Context) bool {
	result := []string{"1-0", "0-1"}[rand.IntN(2)]
	if rand.IntN(drawShare) == 0 {
		result = "1/2-1/2"
	}
	for ctx.Err() == nil {
		err := t.takeSides(ctx)
		if err == nil {
			err = t.playScript(ctx)
		}
		if err == nil {
			err = t.conclude(ctx, result)
		}
		if err == nil {
			return true
		}
		t.recover(ctx, err)
	}
	return false
}

// takeSides puts Red first.
func (t *table) takeSides(ctx context.Context) error {
	var game struct{ Players struct{ You string } }
	err := t.players[0].call(ctx, "/games/"+t.game.id, nil, &game)
	if game.Players.You == "black" {
		t.players[0], t.players[1] = t.players[1], t.players[0]
	}
	return err
}

func (t *table) playScript(ctx context.Context) error {
	if err := t.connect(ctx); err != nil {
		return err
	}
	interval := time.Second * time.Duration(t.config.Games) / time.Duration(t.config.Rate)
	for due := time.Now().Add(rand.N(interval + 1)); t.game.plies < len(t.game.script); due = due.Add(interval) {
		if err := pause(ctx, time.Until(due)); err != nil {
			return err
		}
		arrived, err := t.move(ctx)
		if err != nil {
			return err
		}
		t.moves.Add(1)
		t.delays = append(t.delays, arrived.Sub(due))
	}
	return nil
}

func (t *table) conclude(ctx context.Context, result string) (err error) {
	const red, black = 0, 1
	switch result {
	case "1-0":
		err = t.command(ctx, black, "resign")
	case "0-1":
		err = t.command(ctx, red, "resign")
	default:
		if err = t.command(ctx, red, "draw"); err == nil {
			err = t.command(ctx, black, "draw")
		}
	}
	if err == nil {
		t.game.result, t.game = result, nil
	}
	return err
}
