package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

const (
	sqliteReaders = 16

	// lockPatience is how long we wait for another process to finish its write.
	lockPatience = 10 * time.Second
)

var errNotOurs = errors.New("it is not a Chuhe database")

// sqliteBackend has a pool of readers and one writer.
type sqliteBackend struct {
	path    string
	readers *sql.DB
	reads   statements
	*groupWriter
}

func openSQLite(ctx context.Context, path string) (*sqliteBackend, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := refuseAwaitedFile(path); err != nil {
		return nil, err
	}
	if err := createPrivately(path); err != nil {
		return nil, err
	}
	if err := refuseUnknownFile(ctx, path); err != nil {
		return nil, err
	}
	writer, err := startGroupWriter(ctx, path)
	if err != nil {
		return nil, err
	}
	readers := openSQLitePool(path, "query_only(1)")
	readers.SetMaxOpenConns(sqliteReaders)
	readers.SetMaxIdleConns(sqliteReaders)
	return &sqliteBackend{path: path, readers: readers, reads: statements{on: readers}, groupWriter: writer}, nil
}

// createPrivately makes a missing database file readable by its owner alone,
// since it will hold password hashes. SQLite gives its log the same mode.
func createPrivately(path string) error {
	if info, err := os.Stat(path); err == nil {
		if info.IsDir() {
			return errors.New("it is a folder, not a database file")
		}
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

// openSQLitePool never creates the file, so a database that vanishes is not
// replaced by an empty one.
func openSQLitePool(path string, pragmas ...string) *sql.DB {
	always := []string{
		fmt.Sprintf("busy_timeout(%d)", lockPatience.Milliseconds()),
		"foreign_keys(1)",
		"synchronous(FULL)",
		"fullfsync(1)", // on macOS, a plain fsync leaves the data in the drive's cache
	}
	options := url.Values{"mode": {"rw"}, "_txlock": {"immediate"}, "_pragma": append(always, pragmas...)}
	path = filepath.ToSlash(path)
	if !strings.HasPrefix(path, "/") {
		path = "/" + path // a Windows drive letter
	}
	address := url.URL{Scheme: "file", Path: path, RawQuery: options.Encode()}
	pool, _ := sql.Open("sqlite", address.String()) // fails only for an unknown driver
	return pool
}

// refuseUnknownFile looks at a file before anything is written to it.
func refuseUnknownFile(ctx context.Context, path string) error {
	pool := openSQLitePool(path, "query_only(1)")
	defer pool.Close()
	var tables, ours int
	err := pool.QueryRowContext(ctx, `SELECT count(*), count(*) FILTER (WHERE name = ?)
		FROM sqlite_schema WHERE type = 'table'`, versionTable).Scan(&tables, &ours)
	switch {
	case sqliteCode(err) == sqlite3.SQLITE_NOTADB, err == nil && tables > 0 && ours == 0:
		return errNotOurs
	case err != nil || ours == 0:
		return explainDamage(classify(err))
	}
	_, err = schema{on: pool}.state(ctx)
	return err
}

// explainDamage replaces SQLite's talk of a malformed disk image.
func explainDamage(err error) error {
	if sqliteCode(err) == sqlite3.SQLITE_CORRUPT {
		return errors.New("the file is damaged or cut short")
	}
	return err
}

func (b *sqliteBackend) Query(ctx context.Context, query string, args ...any) (Rows, error) {
	rows, err := b.reads.queryContext(ctx, query, args)
	return Rows{rows: rows, check: classify}, classify(err)
}

func (b *sqliteBackend) QueryRow(ctx context.Context, query string, args ...any) Row {
	rows, err := b.Query(ctx, query, args...)
	return Row{rows, err}
}

func (b *sqliteBackend) readSchema() schema { return schema{on: b.readers} }

func (b *sqliteBackend) changeSchema(ctx context.Context, work func(schema) error) error {
	pool := openSQLitePool(b.path)
	defer pool.Close()
	tx, err := pool.BeginTx(ctx, nil)
	if err != nil {
		return classify(err)
	}
	defer tx.Rollback()
	if err := work(schema{on: tx}); err != nil {
		return err
	}
	return tx.Commit()
}

func (b *sqliteBackend) whileAnswering(ctx context.Context, work func(context.Context) error) error {
	return work(ctx)
}

func (b *sqliteBackend) close() error {
	// The writer goes last, because the last connection folds the log into the file.
	return errors.Join(b.readers.Close(), b.groupWriter.stop())
}

// sqliteCode returns the extended result code in err, or 0.
func sqliteCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code()
	}
	return 0
}

func sqliteDuplicate(err error) bool {
	code := sqliteCode(err)
	return code == sqlite3.SQLITE_CONSTRAINT_UNIQUE || code == sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY
}

// primaryCode masks the details of an extended result code.
const primaryCode = 0xff

func sqliteBusy(err error) bool { return sqliteCode(err)&primaryCode == sqlite3.SQLITE_BUSY }

func sqliteUnavailable(err error) bool {
	switch sqliteCode(err) & primaryCode {
	case sqlite3.SQLITE_NOMEM, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR,
		sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_FULL, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_NOTADB:
		return true
	default:
		return false
	}
}
