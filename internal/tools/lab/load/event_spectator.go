package load

import (
	"context"
	"math/rand/v2"
	"path"
	"time"
)

// watchTime is how long a spectator follows one board before choosing another.
const watchTime = 5 * time.Second

// addSpectator keeps the event's page open, and follows one game after another.
func (e *event) addSpectator(ctx context.Context, node int) {
	page, boards := e.newClient(node), e.newClient(node)
	e.keepUp(ctx, func() error {
		return page.follow(ctx, "/pages/events/"+path.Base(e.path)+"/socket", func() { e.shown.Add(1) })
	})
	e.keepUp(ctx, func() error { return e.watchBoard(ctx, boards) })
}

func (e *event) watchBoard(ctx context.Context, spectator *client) error {
	var pending struct{ Boards []struct{ Game string } }
	if err := spectator.call(ctx, e.path+"/boards?pending=true", nil, &pending); err != nil {
		return err
	}
	if len(pending.Boards) == 0 {
		return pause(ctx, rand.N(watchTime))
	}
	game := pending.Boards[rand.IntN(len(pending.Boards))].Game
	watching, cancel := context.WithTimeout(ctx, watchTime)
	defer cancel()
	if err := spectator.follow(watching, "/games/"+game+"/socket", func() {}); watching.Err() == nil {
		return err
	}
	return nil
}

// follow reads a socket until it breaks or ctx ends, and calls heard after each message.
func (c *client) follow(ctx context.Context, path string, heard func()) error {
	conn, err := c.dial(ctx, path)
	if err != nil {
		return err
	}
	defer conn.CloseNow()
	for {
		if _, _, err := conn.Read(ctx); err != nil {
			return err
		}
		heard()
	}
}
