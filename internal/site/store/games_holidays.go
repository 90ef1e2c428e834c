package store

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
)

// LockPausableGames returns the user's games that a holiday stops, and keeps their
// moves waiting until the transaction ends.
func (tx *Tx) LockPausableGames(ctx context.Context, user int64) ([]*game.State, error) {
	const pausable = `WHERE (g.red_id = ? AND g.reason = '' OR g.black_id = ? AND g.reason = '')
		AND g.clock_days > 0 AND g.allows_holidays AND g.wake_at IS NOT NULL ORDER BY g.number`
	if tx.db.Postgres() {
		// In order, so that two opponents who leave at once cannot deadlock.
		if _, err := tx.Exec(ctx, `SELECT 1 FROM games g `+pausable+` FOR NO KEY UPDATE`, user, user); err != nil {
			return nil, err
		}
	}
	return All(ctx, tx, scanGame, selectGames+pausable, user, user)
}
