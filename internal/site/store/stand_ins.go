package store

import (
	"context"
	"time"
)

// CreateStandIn adds a user for an entrant who has no account, and returns its
// ID. Nobody can sign in as it, and its games show the label in place of a name.
// MergeUser gives those games to a member.
func (tx *Tx) CreateStandIn(ctx context.Context, label string, now time.Time) (id int64, err error) {
	err = tx.QueryRow(ctx, `INSERT INTO users (stand_in, label, created_at) VALUES (TRUE, ?, ?) RETURNING id`,
		label, Millis(now)).Scan(&id)
	return id, err
}

// RelabelStandIn changes a stand-in's label, or returns ErrNotFound.
func (tx *Tx) RelabelStandIn(ctx context.Context, id int64, label string) error {
	changed, err := tx.Exec(ctx, `UPDATE users SET label = ? WHERE id = ? AND stand_in`, label, id)
	if err == nil && changed == 0 {
		return ErrNotFound
	}
	return err
}
