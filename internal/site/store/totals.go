package store

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Totals counts finished games by result.
type Totals struct {
	Red   int64 `json:"red" doc:"Games that Red won"`
	Black int64 `json:"black" doc:"Games that Black won"`
	Draw  int64 `json:"draw" doc:"Drawn games"`
}

// TotalsFilter chooses the games to count. A zero field matches all.
type TotalsFilter struct {
	Opponent game.Opponent
	Speed    game.Speed
	Reason   xiangqi.Reason
	Rated    bool // only rated games
}

// Totals counts the site's finished games, in a time that does not grow with
// their number. Aborted games and no-shows are never counted.
func (db *DB) Totals(ctx context.Context, filter TotalsFilter) (Totals, error) {
	var totals Totals
	err := db.QueryRow(ctx, `SELECT
		CAST(COALESCE(SUM(games) FILTER (WHERE result = '1-0'), 0) AS BIGINT),
		CAST(COALESCE(SUM(games) FILTER (WHERE result = '0-1'), 0) AS BIGINT),
		CAST(COALESCE(SUM(games) FILTER (WHERE result = '1/2-1/2'), 0) AS BIGINT)
		FROM game_totals WHERE ? IN ('', opponent) AND ? IN ('', speed) AND ? IN ('', reason) AND (rated OR NOT ?)`,
		string(filter.Opponent), string(filter.Speed), string(filter.Reason), filter.Rated).
		Scan(&totals.Red, &totals.Black, &totals.Draw)
	return totals, err
}

func (tx *Tx) addToTotals(ctx context.Context, s *game.State, games int) error {
	if !s.Counts() {
		return nil
	}
	_, err := tx.Exec(ctx, `INSERT INTO game_totals (opponent, speed, rated, reason, result, games)
		VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (opponent, speed, rated, reason, result)
		DO UPDATE SET games = game_totals.games + excluded.games`,
		string(s.Opponent), string(s.Speed()), s.Rated, string(s.Reason), string(s.Result), games)
	return err
}
