package club

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Whereabouts has an entry for each member who is online. It is the ID of the game
// that they are sitting at, or else empty.
type Whereabouts map[int64]string

// Whereabouts returns who has the site open, on any node, and what they are playing.
func (c *Club) Whereabouts(ctx context.Context) (Whereabouts, error) {
	members, err := c.presentMembers(ctx)
	if err != nil {
		return nil, err
	}
	found := make(Whereabouts, len(members))
	for _, member := range members {
		found[member] = ""
	}
	note := func(row store.Scanner) (struct{}, error) {
		var red, black int64
		var id string
		err := row.Scan(&red, &black, &id)
		for _, player := range []int64{red, black} {
			if _, online := found[player]; online {
				found[player] = id
			}
		}
		return struct{}{}, err
	}
	asRed, list := store.In(c.db, "red_id", members)
	asBlack, _ := store.In(c.db, "black_id", members)
	// The last row wins: the newest on a live clock. A game that lacks a player is a private invitation.
	_, err = store.All(ctx, c.db, note, `SELECT red_id, black_id, id FROM games WHERE number IN (
			SELECT number FROM games WHERE reason = '' AND `+asRed+`
			UNION SELECT number FROM games WHERE reason = '' AND `+asBlack+`)
		AND opponent = 'friend' AND red_id IS NOT NULL AND black_id IS NOT NULL
		AND clock_days = 0 AND (clock_initial > 0 OR created_at > ?) ORDER BY clock_initial > 0, number`,
		list, list, store.Millis(c.games.Now().Add(-untimedGameAge)))
	return found, err
}
