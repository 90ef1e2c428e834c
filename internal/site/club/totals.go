package club

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// totalKey names a row of player_totals.
type totalKey struct {
	user     int64
	opponent game.Opponent
	speed    game.Speed
	rated    bool
	side     string
	reason   xiangqi.Reason
	result   xiangqi.Result
}

// totalChanges are numbers of games to add to players' totals.
type totalChanges map[totalKey]int64

// CountResult is the hook that keeps the players' totals in step with a result
// that is stored or corrected.
func CountResult(ctx context.Context, tx *store.Tx, before, after *game.State) error {
	changes := totalChanges{}
	changes.add(before, -1)
	changes.add(after, 1)
	return changes.store(ctx, tx)
}

// sideName is empty at one screen, where the user neither wins nor loses.
func sideName(opponent game.Opponent, side xiangqi.Color) string {
	if opponent == game.Self {
		return ""
	}
	return side.String()
}

// add counts a game for its players, if its result counts.
func (t totalChanges) add(state *game.State, games int64) {
	if !state.Counts() {
		return
	}
	for _, side := range game.Sides {
		user := state.Seats[side].User
		if user == 0 || state.Opponent == game.Self && side == xiangqi.Black {
			continue
		}
		t[totalKey{
			user:     user,
			opponent: state.Opponent,
			speed:    state.Speed(),
			rated:    state.Rated,
			side:     sideName(state.Opponent, side),
			reason:   state.Reason,
			result:   state.Result,
		}] += games
	}
}

func (t totalChanges) store(ctx context.Context, tx *store.Tx) error {
	// In order of user, so that two results do not wait for each other's rows.
	byUser := func(a, b totalKey) int { return cmp.Compare(a.user, b.user) }
	for _, key := range slices.SortedFunc(maps.Keys(t), byUser) {
		_, err := tx.Exec(ctx, `INSERT INTO player_totals (user_id, opponent, speed, rated, side, reason, result, games)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (user_id, opponent, speed, rated, side, reason, result)
			DO UPDATE SET games = player_totals.games + excluded.games`,
			key.user, string(key.opponent), string(key.speed), key.rated, key.side,
			string(key.reason), string(key.result), t[key])
		if err != nil {
			return err
		}
	}
	return nil
}
