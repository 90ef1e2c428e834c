// Package jobs is the site's one way to do background work.
//
// Work that must happen is a row, which Add writes in the transaction that causes
// it. A Worker on any node claims the row under a Lease that is renewed while it
// works, and deletes the row when it is done. A node can die at any moment, so
// the work must be safe to repeat. Whatever a node does again and again is a Loop.
package jobs

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Kind names a sort of job. It is stored, so it never changes after a release.
type Kind string

func (k Kind) topic() string { return "jobs:" + string(k) }

// Add asks for a job on a subject, such as the ID of a game. If that job is
// waiting already it is done once, and if it is being done it is done once more.
func Add(ctx context.Context, tx *store.Tx, kind Kind, subject string) error {
	return AddFor(ctx, tx, kind, subject, 0)
}

// AddFor is Add for a job that has its owner from the start. See SideBySide.
func AddFor(ctx context.Context, tx *store.Tx, kind Kind, subject string, owner int64) error {
	tx.Announce(kind.topic())
	_, err := tx.Exec(ctx, `INSERT INTO jobs (kind, subject, owner) VALUES (?, ?, ?)
		ON CONFLICT (kind, subject) DO UPDATE SET requests = jobs.requests + 1`, string(kind), subject, owner)
	return err
}

// Drop removes a job. A worker that is doing it loses its lease.
func Drop(ctx context.Context, tx *store.Tx, kind Kind, subject string) error {
	_, err := tx.Exec(ctx, `DELETE FROM jobs WHERE kind = ? AND subject = ?`, string(kind), subject)
	return err
}

// Pending reports whether any job of the kind is not yet done.
func Pending(ctx context.Context, from store.Querier, kind Kind) (pending bool, err error) {
	err = from.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM jobs WHERE kind = ?)`, string(kind)).Scan(&pending)
	return pending, err
}

// Take removes the oldest jobs of a kind and returns their subjects. It is for
// work that is done wholly in the same transaction, and so needs no lease and no
// Worker: if the transaction fails, the jobs are back.
func Take(ctx context.Context, tx *store.Tx, kind Kind, limit int) ([]string, error) {
	return store.All(ctx, tx, store.Column[string], `DELETE FROM jobs
		WHERE id IN (SELECT id FROM jobs WHERE kind = ? ORDER BY id LIMIT ?) RETURNING subject`, string(kind), limit)
}
