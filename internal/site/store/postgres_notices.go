package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
)

// A pooler in transaction mode does not carry LISTEN, so each payload is also a
// row in the table notices, which a node behind a pooler reads this often.
const noticeInterval = 20 * time.Millisecond

// sendNotice takes a channel and a payload, and keeps the latest 1,000 notices.
// The lock makes them appear in the order of their IDs, so that a reader skips
// none. The lower bound saves walking over rows that were deleted earlier.
const sendNotice = `WITH added AS (
		INSERT INTO notices (payload) SELECT CAST($2 AS TEXT) FROM pg_advisory_xact_lock(hashtextextended('notices', 0))
		RETURNING id
	), pruned AS (
		DELETE FROM notices WHERE id BETWEEN (SELECT id - 1100 FROM added) AND (SELECT id - 1000 FROM added)
	)
	SELECT pg_notify($1, $2)`

var errMissedNotices = errors.New("notices were deleted before they were read")

// readNotices stands in for listen behind a pooler.
func (r *relay) readNotices(ctx context.Context, conn *pgx.Conn) error {
	var last int64
	if err := conn.QueryRow(ctx, `SELECT COALESCE(max(id), 0) FROM notices`).Scan(&last); err != nil {
		return err
	}
	r.receive(nil)
	ticker := time.NewTicker(noticeInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-ticker.C:
		}
		notices, err := noticesAfter(ctx, conn, last)
		if err != nil {
			return err
		}
		for _, notice := range notices {
			r.deliver(notice.Payload)
			last = notice.ID
		}
	}
}

type notice struct {
	ID      int64
	Payload string
}

// noticesAfter also checks that the last notice is still there. It is gone if
// this node fell far behind, or if the server crashed, which empties the table.
func noticesAfter(ctx context.Context, conn *pgx.Conn, last int64) ([]notice, error) {
	rows, _ := conn.Query(ctx, `SELECT id, CASE WHEN id > $1 THEN payload ELSE '' END
		FROM notices WHERE id >= $1 ORDER BY id`, last) // the rows carry any error
	notices, err := pgx.CollectRows(rows, pgx.RowToStructByPos[notice])
	switch {
	case err != nil || last == 0:
		return notices, err
	case len(notices) == 0 || notices[0].ID != last:
		return nil, errMissedNotices
	default:
		return notices[1:], nil
	}
}
