package load

import (
	"context"
	"crypto/rand"
)

var liveClock = object{"initial": 1800, "increment": 5}

// pair starts a game between the table's players and returns its ID.
func (t *table) pair(ctx context.Context) (string, error) {
	red, black := t.players[0], t.players[1]
	for _, player := range t.players {
		if err := player.signUp(ctx, t.config.Rated); err != nil {
			return "", err
		}
	}
	var reply struct{ ID, Game string }
	if t.config.Rated {
		challenge := object{"opponent": black.name, "side": "red", "clock": liveClock, "rated": true}
		if err := red.call(ctx, "/seeks", challenge, &reply); err != nil {
			return "", err
		}
		err := black.call(ctx, "/seeks/"+reply.ID+"/accept", object{}, &reply)
		return reply.Game, err
	}
	if err := red.call(ctx, "/games", object{"opponent": "friend", "side": "red", "clock": liveClock}, &reply); err != nil {
		return "", err
	}
	return reply.ID, black.call(ctx, "/games/"+reply.ID+"/join", object{}, nil)
}

// signUp makes the client a guest or a member, unless it is one already.
func (c *client) signUp(ctx context.Context, member bool) error {
	if c.token != "" {
		return nil
	}
	path, request := "/guests", object{}
	if member {
		c.name = "load-" + rand.Text()[:12]
		path, request = "/accounts", object{"name": c.name, "password": rand.Text()}
	}
	var reply struct{ Token string }
	err := c.call(ctx, path, request, &reply)
	c.token = reply.Token
	return err
}
