package club

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// adoptGames seats a member in a guest's place. Games between the two stay as
// they are, since one user cannot be both people in a game.
func adoptGames(ctx context.Context, tx *store.Tx, guest, member int64) error {
	changes := totalChanges{}
	scan := func(row store.Scanner) (struct{}, error) {
		var moved totalKey
		var isRed bool
		if err := row.Scan(&moved.opponent, &moved.speed, &moved.rated, &moved.reason, &moved.result, &isRed); err != nil {
			return struct{}{}, err
		}
		side := xiangqi.Black
		if isRed {
			side = xiangqi.Red
		}
		moved.side = sideName(moved.opponent, side)
		if moved.result != xiangqi.Ongoing {
			moved.user = guest
			changes[moved]--
			moved.user = member
			changes[moved]++
		}
		return struct{}{}, nil
	}
	// The new version makes every node drop its copy, and a result that races
	// this statement is counted either before it or for the member.
	_, err := store.All(ctx, tx, scan, `UPDATE games SET version = version + 1,
		red_id = CASE WHEN red_id = ? THEN ? ELSE red_id END,
		black_id = CASE WHEN black_id = ? THEN ? ELSE black_id END,
		user_to_move = CASE WHEN user_to_move = ? THEN ? ELSE user_to_move END
		WHERE (red_id = ? OR black_id = ?) AND COALESCE(red_id, 0) <> ? AND COALESCE(black_id, 0) <> ?
		RETURNING opponent, speed, rated, reason, result, COALESCE(red_id, 0) = ?`,
		guest, member, guest, member, guest, member, guest, guest, member, member, member)
	if err != nil {
		return err
	}
	if err := changes.store(ctx, tx); err != nil {
		return err
	}
	for _, table := range []string{"chat_messages", "chat_mutes"} {
		_, err := tx.Exec(ctx, `UPDATE `+table+` SET user_id = ? WHERE user_id = ?
			AND NOT EXISTS (SELECT 1 FROM games g WHERE g.id = game_id AND ? IN (g.red_id, g.black_id))`,
			member, guest, guest)
		if err != nil {
			return err
		}
	}
	return nil
}
