package store

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// ReseatedGame is what totals need to know of a game that has changed hands.
type ReseatedGame struct {
	Opponent game.Opponent
	Speed    game.Speed
	Rated    bool
	Side     xiangqi.Color // that the member now has
	Reason   xiangqi.Reason
	Result   xiangqi.Result
}

// Reseat puts a member in a guest's place in games and their chats. Games
// between the two stay as they are, since one user cannot be both people in a game.
func (tx *Tx) Reseat(ctx context.Context, guest, member int64) ([]ReseatedGame, error) {
	scan := func(row Scanner) (g ReseatedGame, err error) {
		var isRed bool
		err = row.Scan(&g.Opponent, &g.Speed, &g.Rated, &g.Reason, &g.Result, &isRed)
		g.Side = xiangqi.Black
		if isRed {
			g.Side = xiangqi.Red
		}
		return g, err
	}
	// The new version makes every node drop its copy, and a result that races
	// this statement is counted either before it or for the member.
	games, err := All(ctx, tx, scan, `UPDATE games SET version = version + 1,
		red_id = CASE WHEN red_id = ? THEN ? ELSE red_id END,
		black_id = CASE WHEN black_id = ? THEN ? ELSE black_id END,
		user_to_move = CASE WHEN user_to_move = ? THEN ? ELSE user_to_move END
		WHERE (red_id = ? OR black_id = ?) AND COALESCE(red_id, 0) <> ? AND COALESCE(black_id, 0) <> ?
		RETURNING opponent, speed, rated, reason, result, COALESCE(red_id, 0) = ?`,
		guest, member, guest, member, guest, member, guest, guest, member, member, member)
	if err != nil {
		return nil, err
	}
	for _, table := range []string{"chat_messages", "chat_mutes"} {
		_, err := tx.Exec(ctx, `UPDATE `+table+` SET user_id = ? WHERE user_id = ?
			AND NOT EXISTS (SELECT 1 FROM games g WHERE g.id = game_id AND ? IN (g.red_id, g.black_id))`,
			member, guest, guest)
		if err != nil {
			return nil, err
		}
	}
	return games, nil
}

// GamesAwaitingMembers returns the IDs of the user's games that will be rated once
// both players are members, oldest first.
func (tx *Tx) GamesAwaitingMembers(ctx context.Context, user int64) ([]string, error) {
	return All(ctx, tx, Column[string], `SELECT id FROM games WHERE (red_id = ? OR black_id = ?) AND awaits_members
		ORDER BY number`, user, user)
}

// SetSeatRating changes the rating that a game shows for one of its players. If
// that is the rating shown already, the game keeps its version.
func (tx *Tx) SetSeatRating(ctx context.Context, gameID string, user int64, rating, change int) error {
	for _, side := range game.Sides {
		seat := side.String()
		_, err := tx.Exec(ctx, `UPDATE games SET version = version + 1, `+seat+`_rating = ?, `+seat+`_rating_change = ?
			WHERE id = ? AND `+seat+`_id = ? AND (`+seat+`_rating <> ? OR `+seat+`_rating_change <> ?)`,
			rating, change, gameID, user, rating, change)
		if err != nil {
			return err
		}
	}
	return nil
}
