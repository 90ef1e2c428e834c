// Package store keeps the site's data in SQLite or PostgreSQL.
//
// SQL is written once, with ? for each argument, in what both databases
// understand. Times are stored as Unix milliseconds. Read with All and
// DB.QueryRow; write with DB.Exec for one statement and DB.Write for several.
// Each area of the site adds its tables in files of its own under migrations/.
package store

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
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

// ErrLocked is the ErrUnavailable of an SQLite file that somebody else is writing.
var ErrLocked = fmt.Errorf("%w: another program keeps the file locked, "+
	"such as a paused chuhe import or a database editor; let it finish, or end it", ErrUnavailable)

var errClosed = fmt.Errorf("%w: it is closed", ErrUnavailable)

// backend is what differs between the two databases.
type backend interface {
	Querier
	exec(ctx context.Context, query string, args []any) (int64, error)
	// execSmall is exec for a frequent statement on one row, which others may wait for.
	execSmall(ctx context.Context, query string, args ...any) (int64, error)
	write(ctx context.Context, work func(*Tx) error) (*Tx, error)
	betweenWrites(action func())

	readSchema() schema
	// changeSchema runs work in a transaction. Processes that call it take turns.
	changeSchema(ctx context.Context, work func(schema) error) error
	// whileAnswering runs work of any length, and ends it if the database falls silent.
	whileAnswering(ctx context.Context, work func(context.Context) error) error
	close() error
}

// Querier reads rows. Both DB and Tx are one.
type Querier interface {
	Query(ctx context.Context, query string, args ...any) (Rows, error)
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
	if err := db.whileAnswering(ctx, db.migrate); err != nil {
		db.Close()
		return nil, fmt.Errorf("open %s: %w", Describe(target), err)
	}
	if postgres, ok := db.backend.(*postgresBackend); ok {
		db.relay = startRelay(postgres, db.log, db.receive)
	}
	return db, nil
}

// connect opens a database whatever the state of its tables.
func connect(ctx context.Context, target string, log *slog.Logger) (*DB, error) {
	if err := checkTarget(target); err != nil {
		return nil, err
	}
	if log == nil {
		log = slog.New(slog.DiscardHandler)
	}
	db := &DB{name: Describe(target), log: log}
	if IsFile(target) {
		backend, err := openSQLite(ctx, target)
		db.backend = backend
		return db, err
	}
	backend, err := openPostgres(ctx, target)
	if err != nil {
		return nil, err
	}
	if err := backend.requireUTF8(); err != nil {
		return nil, errors.Join(err, backend.close())
	}
	db.backend = backend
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
func (db *DB) Postgres() bool {
	_, postgres := db.backend.(*postgresBackend)
	return postgres
}

// BetweenWrites runs action at a moment when this process keeps no other from
// writing, and keeps it so until action returns.
func (db *DB) BetweenWrites(action func()) { db.betweenWrites(action) }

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
// to run again after a deadlock or a long wait for a lock. The server ends a
// transaction that sends nothing for three seconds. On both, a failed statement
// should end work.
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
