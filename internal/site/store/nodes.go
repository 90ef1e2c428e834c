package store

import (
	"context"
	"time"
)

// NodeTimeout is how long a node may be silent before it counts as gone. When
// all nodes are silent for that long, the site was down.
const NodeTimeout = 3 * time.Second

// Heartbeat notes that the node is alive. If the whole site has been down, it
// gives that time back to every running clock, once, and returns its length.
func (db *DB) Heartbeat(ctx context.Context, node string, clock func() time.Time) (downtime time.Duration, err error) {
	err = db.Write(ctx, func(tx *Tx) error {
		if err := tx.Lock(ctx, "heartbeat"); err != nil {
			return err
		}
		var last time.Time
		if err := tx.QueryRow(ctx, `SELECT MAX(seen_at) FROM nodes`).Scan(Time(&last)); err != nil {
			return err
		}
		now := clock() // read only now, since waiting for the database is downtime too
		downtime = 0
		if !last.IsZero() && now.Sub(last) > NodeTimeout {
			downtime = now.Sub(last)
			if err := tx.refundDowntime(ctx, last, now); err != nil {
				return err
			}
		}
		_, err := tx.Exec(ctx, `INSERT INTO nodes (id, seen_at) VALUES (?, ?)
			ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at`, node, Millis(now))
		return err
	})
	return downtime, err
}

// refundDowntime moves the start of each running turn later by as much of the
// outage as fell within the turn.
func (tx *Tx) refundDowntime(ctx context.Context, from, to time.Time) error {
	_, err := tx.Exec(ctx, `UPDATE games SET version = version + 1,
		turn_started_at = CASE WHEN turn_started_at < ? THEN turn_started_at + ? ELSE ? END
		WHERE wake_at IS NOT NULL AND turn_started_at < ?`,
		Millis(from), to.UnixMilli()-from.UnixMilli(), Millis(to), Millis(to))
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `INSERT INTO outages (started_at, ended_at) VALUES (?, ?) ON CONFLICT DO NOTHING`,
		Millis(from), Millis(to))
	return err
}

// LiveNodes lists the nodes that are alive, in order.
func (db *DB) LiveNodes(ctx context.Context, now time.Time) ([]string, error) {
	return All(ctx, db, Column[string], `SELECT id FROM nodes WHERE seen_at >= ? ORDER BY id`,
		Millis(now.Add(-NodeTimeout)))
}

// Tidy forgets nodes, outages and players' departures from before the given time.
func (db *DB) Tidy(ctx context.Context, before time.Time) error {
	return db.Write(ctx, func(tx *Tx) error {
		_, err := tx.Exec(ctx, `DELETE FROM attendance
			WHERE left_at < ? OR node_id IN (SELECT id FROM nodes WHERE seen_at < ?)`, Millis(before), Millis(before))
		if err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, `DELETE FROM outages WHERE ended_at < ?`, Millis(before)); err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `DELETE FROM nodes WHERE seen_at < ?`, Millis(before))
		return err
	})
}
