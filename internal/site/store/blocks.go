package store

import "context"

// SetBlock begins or ends a user's block of another, and runs the hooks if that
// is a change.
func (tx *Tx) SetBlock(ctx context.Context, user, other int64, blocked bool) error {
	query := `DELETE FROM blocks WHERE user_id = ? AND other_id = ?`
	if blocked {
		query = `INSERT INTO blocks (user_id, other_id) VALUES (?, ?) ON CONFLICT DO NOTHING`
	}
	changed, err := tx.Exec(ctx, query, user, other)
	if err != nil || changed == 0 {
		return err
	}
	for _, hook := range tx.db.userHooks.block {
		if err := hook(ctx, tx, user, other); err != nil {
			return err
		}
	}
	return nil
}

// Blocked reports whether either of two users has blocked the other.
func Blocked(ctx context.Context, from Querier, one, other int64) (blocked bool, err error) {
	err = from.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM blocks
		WHERE (user_id = ? AND other_id = ?) OR (user_id = ? AND other_id = ?))`, one, other, other, one).Scan(&blocked)
	return blocked, err
}
