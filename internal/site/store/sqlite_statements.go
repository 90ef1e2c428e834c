package store

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
	"sync"
)

// maxStatements bounds each cache of prepared statements. Queries past it still
// run, unprepared.
const maxStatements = 512

// preparer is a pool or a single connection.
type preparer interface {
	PrepareContext(ctx context.Context, query string) (*sql.Stmt, error)
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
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
	statement, err := s.on.PrepareContext(ctx, hideLimits(query))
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

// hideLimits keeps a statement prepared. SQLite plans by the value of a LIMIT that is
// a bare parameter, and so parses and plans the whole query again whenever it changes.
func hideLimits(query string) string {
	return strings.ReplaceAll(query, "LIMIT ?", "LIMIT CAST(? AS INTEGER)")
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

func (s *statements) close() {
	for _, statement := range s.prepared {
		statement.Close()
	}
}
