package club

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

const (
	maxLiveGames = 12

	// liveGamesAge is how long one look at the games serves everyone in the lobby.
	liveGamesAge = time.Second

	// Nothing says whether an untimed game is being played just now, so one counts
	// while it is new.
	untimedGameAge = 2 * time.Hour
	newestGames    = 500
)

type liveGames struct {
	mu     sync.Mutex
	games  []*game.State
	readAt time.Time
}

// LiveGames returns games between two people that are worth watching: those on
// a live clock first, then by the players' ratings. Callers must not change them.
func (c *Club) LiveGames(ctx context.Context) ([]*game.State, error) {
	c.live.mu.Lock()
	defer c.live.mu.Unlock()
	now := c.games.Now()
	if now.Sub(c.live.readAt).Abs() < liveGamesAge {
		return c.live.games, nil
	}
	// Both halves of the union walk an index, so finished games cost nothing.
	ids, err := store.All(ctx, c.db, store.Column[string], `SELECT id FROM games WHERE number IN (
			SELECT number FROM games WHERE wake_at > 0
			UNION SELECT number FROM (SELECT number, created_at FROM games ORDER BY number DESC LIMIT ?) AS newest
			WHERE created_at > ?)
		AND opponent = 'friend' AND reason = '' AND user_to_move <> 0
		ORDER BY clock_initial > 0 DESC, red_rating + black_rating DESC, number DESC LIMIT ?`,
		newestGames, store.Millis(now.Add(-untimedGameAge)), maxLiveGames)
	if err != nil {
		return nil, err
	}
	games, err := c.db.GamesByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(games, func(a, b *game.State) int { return slices.Index(ids, a.ID) - slices.Index(ids, b.ID) })
	c.live.games, c.live.readAt = games, now
	return games, nil
}
