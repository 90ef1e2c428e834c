package store

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

const sqliteReaders = 16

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
	options := url.Values{
		"mode":    {"rw"},
		"_txlock": {"immediate"},
		"_pragma": append([]string{"busy_timeout(10000)", "foreign_keys(1)"}, pragmas...),
	}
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
		return explainDamage(err)
	}
	return refuseNewer(ctx, pool)
}

// explainDamage replaces SQLite's talk of a malformed disk image.
func explainDamage(err error) error {
	if sqliteCode(err) == sqlite3.SQLITE_CORRUPT {
		return errors.New("the file is damaged or cut short")
	}
	return err
}

func (b *sqliteBackend) Query(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	rows, err := b.reads.queryContext(ctx, query, args)
	return rows, classify(err)
}

func (b *sqliteBackend) QueryRow(ctx context.Context, query string, args ...any) Row {
	row, err := b.reads.queryRowContext(ctx, query, args)
	return Row{row: row, err: classify(err), check: classify}
}

func (b *sqliteBackend) migrate(ctx context.Context) error {
	pool := openSQLitePool(b.path, "synchronous(FULL)")
	defer pool.Close()
	return applyMigrations(ctx, pool, false)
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

func sqliteUnavailable(err error) bool {
	const primaryCode = 0xff
	switch sqliteCode(err) & primaryCode {
	case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_NOMEM, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR,
		sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_FULL, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_NOTADB:
		return true
	default:
		return false
	}
}
