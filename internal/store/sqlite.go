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
	"sync"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

const (
	sqliteReaders = 16

	// maxStatements bounds each cache of prepared statements. Queries past it
	// still run, unprepared.
	maxStatements = 512
)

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
		return errors.New("it is not a Chuhe database")
	case err != nil || ours == 0:
		return err
	}
	return refuseNewer(ctx, pool)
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

// preparer is a pool or a single connection.
type preparer interface {
	PrepareContext(ctx context.Context, query string) (*sql.Stmt, error)
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// statements prepares each query once, since parsing costs more than running.
type statements struct {
	on       preparer
	mu       sync.Mutex
	prepared map[string]*sql.Stmt
}

// prepare returns nil when the cache is full.
func (s *statements) prepare(ctx context.Context, query string) (*sql.Stmt, error) {
	s.mu.Lock()
	statement, full := s.prepared[query], len(s.prepared) >= maxStatements
	s.mu.Unlock()
	if statement != nil || full {
		return statement, nil
	}
	statement, err := s.on.PrepareContext(ctx, query)
	if err != nil {
		return nil, fmt.Errorf("%w, in %q", err, query)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if first := s.prepared[query]; first != nil {
		return first, statement.Close()
	}
	if s.prepared == nil {
		s.prepared = map[string]*sql.Stmt{}
	}
	s.prepared[query] = statement
	return statement, nil
}

func (s *statements) queryContext(ctx context.Context, query string, args []any) (*sql.Rows, error) {
	statement, err := s.prepare(ctx, query)
	switch {
	case err != nil:
		return nil, err
	case statement == nil:
		return s.on.QueryContext(ctx, query, args...)
	default:
		return statement.QueryContext(ctx, args...)
	}
}

func (s *statements) queryRowContext(ctx context.Context, query string, args []any) (*sql.Row, error) {
	statement, err := s.prepare(ctx, query)
	switch {
	case err != nil:
		return nil, err
	case statement == nil:
		return s.on.QueryRowContext(ctx, query, args...), nil
	default:
		return statement.QueryRowContext(ctx, args...), nil
	}
}

func (s *statements) exec(query string, args []any) (sql.Result, error) {
	statement, err := s.prepare(context.Background(), query)
	switch {
	case err != nil:
		return nil, err
	case statement == nil:
		return s.on.ExecContext(context.Background(), query, args...)
	default:
		return statement.Exec(args...)
	}
}

func (s *statements) query(query string, args []any) (*sql.Rows, error) {
	return s.queryContext(context.Background(), query, args)
}

func (s *statements) queryRow(query string, args []any) (*sql.Row, error) {
	return s.queryRowContext(context.Background(), query, args)
}

func (s *statements) close() {
	for _, statement := range s.prepared {
		statement.Close()
	}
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
