package store

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
)

// waitsForUser holds for a game in which another person waits for the given one
// of its players. A live game does so from start to end, whoever is to move. The
// set therefore changes only with the user's events, and live moves are not events.
const waitsForUser = `(reason = '' AND opponent = 'friend'
	AND (user_to_move = ? OR clock_initial > 0 AND user_to_move <> 0))`

const waitingNumbers = `SELECT number FROM games WHERE red_id = ? AND ` + waitsForUser + `
	UNION ALL SELECT number FROM games WHERE black_id = ? AND ` + waitsForUser

// CountWaitingGames returns how many games WaitingGames would, without reading them.
func CountWaitingGames(ctx context.Context, from Querier, user int64) (count int, err error) {
	err = from.QueryRow(ctx, `SELECT COUNT(*) FROM (`+waitingNumbers+`) AS waiting`, user, user, user, user).Scan(&count)
	return count, err
}

// WaitingGames returns all the games in which another person waits for the user,
// the most urgent first. Live games lead, and the rest follow by their deadlines.
// Of two that are equally urgent, the older comes first.
func WaitingGames(ctx context.Context, from Querier, user int64) ([]*game.State, error) {
	// They are sorted here, because only the game's own logic knows its deadline.
	games, err := All(ctx, from, scanGame, selectGames+`WHERE g.number IN (`+waitingNumbers+`)`, user, user, user, user)
	slices.SortFunc(games, func(a, b *game.State) int {
		return cmp.Or(cmp.Compare(dueAt(a), dueAt(b)), cmp.Compare(a.Number, b.Number))
	})
	return games, err
}

func dueAt(state *game.State) int64 {
	switch deadline := state.Deadline(); {
	case state.Time.Live():
		return math.MinInt64
	case deadline.IsZero():
		return math.MaxInt64
	default:
		return deadline.UnixMilli()
	}
}
