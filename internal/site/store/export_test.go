package store

import (
	"context"
	"database/sql"
)

// CreateAtVersion makes a database as an earlier release left it: with the
// migrations up to a number, and then the rows of a script.
func CreateAtVersion(ctx context.Context, target string, version int64, script string) error {
	db, err := connect(ctx, target, nil)
	if err != nil {
		return err
	}
	defer db.Close()
	var pool *sql.DB
	if postgres, ok := db.backend.(*postgresBackend); ok {
		pool = postgres.pool
	} else {
		pool = openSQLitePool(target)
		defer pool.Close()
	}
	migrator, err := newMigrator(pool, db.Postgres())
	if err != nil {
		return err
	}
	if _, err := migrator.UpTo(ctx, version); err != nil {
		return err
	}
	_, err = pool.ExecContext(ctx, script)
	return err
}
