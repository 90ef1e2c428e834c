package load

import "context"

var liveClock = object{"initial": 1800, "increment": 5}

// pair starts a game between the table's players and returns its ID.
func (t *table) pair(ctx context.Context) (string, error) {
	for _, player := range t.players {
		if player.token == "" {
			var guest struct{ Token string }
			if err := player.call(ctx, "/guests", object{}, &guest); err != nil {
				return "", err
			}
			player.token = guest.Token
		}
	}
	var game storedGame
	request := object{"opponent": "friend", "side": "red", "clock": liveClock}
	if err := t.players[0].call(ctx, "/games", request, &game); err != nil {
		return "", err
	}
	return game.ID, t.players[1].call(ctx, "/games/"+game.ID+"/join", object{}, nil)
}
