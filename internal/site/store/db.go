// Package store keeps the site's data in SQLite or PostgreSQL.
//
// SQL is written once, with ? for each argument, in what both databases
// understand. Times are stored as Unix milliseconds. Read with DB.Query and
// DB.QueryRow; write with DB.Exec for one statement and DB.Write for several.
// Each area of the site adds its tables in files of its own under migrations/.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync/atomic"
)

// Errors that callers act on.
var (
	ErrNotFound    = errors.New("not found")
	ErrDuplicate   = errors.New("already exists")                   // a unique constraint was violated
	ErrBadText     = errors.New("text with a NUL or invalid UTF-8") // which PostgreSQL cannot hold
	ErrConflict    = errors.New("changed meanwhile")
	ErrUnavailable = errors.New("the database is unavailable") // lost, full or failing
)

var errClosed = fmt.Errorf("%w: it is closed", ErrUnavailable)

// backend is what differs between the two databases.
type backend interface {
	Querier
	exec(ctx context.Context, query string, args []any) (int64, error)
	// execSmall is exec for a frequent statement on one row, which others may wait for.
	execSmall(ctx context.Context, query string, args ...any) (int64, error)
	write(ctx context.Context, work func(*Tx) error) (*Tx, error)
	migrate(ctx context.Context) error
	close() error
}

// Querier reads rows. Both DB and Tx are one.
type Querier interface {
	Query(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRow(ctx context.Context, query string, args ...any) Row
}

// DB is an open database. It is safe for concurrent use.
type DB struct {
	backend
	name        string
	log         *slog.Logger
	topics      topics
	relay       *relay // nil on SQLite, which has one node
	revocations atomic.Int64
	userHooks   userHooks
}

// Open connects to a postgres:// URL, or opens or creates an SQLite file, and
// brings its tables up to date. A database written by a newer version of the
// program is refused untouched. A nil log discards messages.
func Open(ctx context.Context, target string, log *slog.Logger) (*DB, error) {
	db, err := connect(ctx, target, log)
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", Describe(target), err)
	}
	if err := db.migrate(ctx); err != nil {
		db.Close()
		return nil, fmt.Errorf("open %s: %w", Describe(target), err)
	}
	return db, nil
}

func connect(ctx context.Context, target string, log *slog.Logger) (*DB, error) {
	if log == nil {
		log = slog.New(slog.DiscardHandler)
	}
	db := &DB{name: Describe(target), log: log}
	if !isPostgres(target) {
		if strings.Contains(target, "://") {
			return nil, errors.New("a database is a file name or a postgres:// URL")
		}
		backend, err := openSQLite(ctx, target)
		db.backend = backend
		return db, err
	}
	backend, err := openPostgres(ctx, target)
	if err != nil {
		return nil, err
	}
	db.backend = backend
	db.relay = startRelay(backend.config, log, db.receive)
	return db, nil
}

// Close waits for writes in progress and releases the database.
func (db *DB) Close() error {
	if db.relay != nil {
		db.relay.stop()
	}
	return db.close()
}

// Name returns the file or URL of the database without any password, for messages.
func (db *DB) Name() string { return db.name }

// Postgres reports whether the database is PostgreSQL.
func (db *DB) Postgres() bool { return db.relay != nil }

// Exec runs one statement and returns the number of rows that it changed, once
// the change is on disk.
func (db *DB) Exec(ctx context.Context, query string, args ...any) (int64, error) {
	return db.exec(ctx, query, args)
}

// Write runs work in a transaction and returns once that is on disk. If work
// returns an error, none of its changes are kept.
//
// On SQLite one goroutine runs all writes and commits them in groups, so work
// must be brief (a few milliseconds keeps people's moves quick) and must not
// call DB.Write or DB.Exec. On PostgreSQL writes run side by side at READ
// COMMITTED: use Tx.Lock before a read that a write depends on, and expect work
// to run again after a deadlock. On both, a failed statement should end work.
func (db *DB) Write(ctx context.Context, work func(*Tx) error) error {
	tx, err := db.write(ctx, func(tx *Tx) error {
		tx.db = db
		if err := work(tx); err != nil {
			return err
		}
		return tx.runLastSteps()
	})
	if err != nil {
		return err
	}
	for _, action := range tx.afterCommit {
		action()
	}
	return nil
}
