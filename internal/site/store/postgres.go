package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

const (
	postgresConnections = 16
	connectTimeout      = 5 * time.Second
)

// postgresBackend leaves no setting or lock behind when a transaction ends,
// because a pooler such as PgBouncer then lends the session to somebody else.
type postgresBackend struct {
	config   *pgx.ConnConfig
	pooled   bool // reached through a pooler
	encoding string
	pool     *sql.DB
	watchdog *watchdog
	groups   *statementGroups
}

func openPostgres(ctx context.Context, target string) (*postgresBackend, error) {
	config, err := parsePostgresURL(target)
	if err != nil {
		return nil, err
	}
	b := &postgresBackend{config: config}
	if err := b.meetServer(ctx); err != nil {
		return nil, err
	}
	if b.pooled && config.DefaultQueryExecMode == pgx.QueryExecModeCacheStatement {
		// Prepared statements belong to a session. They spare PostgreSQL much
		// planning, so only a pooler makes us do without.
		config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	b.pool = stdlib.OpenDB(*config)
	b.pool.SetMaxOpenConns(postgresConnections)
	b.pool.SetMaxIdleConns(postgresConnections)
	b.watchdog = startWatchdog(config, b.dropIdleConnections)
	b.groups = startStatementGroups(b)
	return b, nil
}

func parsePostgresURL(target string) (*pgx.ConnConfig, error) {
	address, malformed := url.Parse(target)
	if malformed == nil && hasStrayPassword(address) {
		return nil, errBadTarget
	}
	config, err := pgx.ParseConfig(target)
	switch {
	case err != nil && malformed != nil:
		return nil, errBadTarget // pgx quotes the URL, and cannot tell which part to hide
	case err != nil:
		return nil, err
	case config.ConnectTimeout == 0:
		config.ConnectTimeout = connectTimeout
	}
	return config, nil
}

// meetServer learns what is at the other end. A pooler has no one server process
// to announce to a client, so it makes up an ID.
func (b *postgresBackend) meetServer(ctx context.Context) error {
	conn, err := pgx.ConnectConfig(ctx, b.config)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	ctx, cancel := context.WithTimeoutCause(ctx, b.config.ConnectTimeout, errSilent)
	defer cancel()
	var process uint32
	err = conn.QueryRow(ctx, `SELECT pg_backend_pid(), current_setting('server_encoding')`, pgx.QueryExecModeExec).
		Scan(&process, &b.encoding)
	b.pooled = process != conn.PgConn().PID()
	return explainEnd(ctx, err)
}

func (b *postgresBackend) requireUTF8() error {
	if b.encoding == "UTF8" {
		return nil
	}
	return fmt.Errorf("its encoding is %s, and Chuhe needs UTF-8; make a database with "+
		"CREATE DATABASE chuhe ENCODING 'UTF8' LOCALE 'C' TEMPLATE template0", b.encoding)
}

// dropIdleConnections is for after a silence, when they may lead to a server that is gone.
func (b *postgresBackend) dropIdleConnections() {
	b.pool.SetMaxIdleConns(0)
	b.pool.SetMaxIdleConns(postgresConnections)
}

func (b *postgresBackend) Query(ctx context.Context, query string, args ...any) (Rows, error) {
	ctx, release := b.watchdog.limit(ctx)
	check := func(err error) error { return explainEnd(ctx, classify(err)) }
	rows, err := b.pool.QueryContext(ctx, numberArguments(query), args...)
	if err != nil {
		defer release()
		return Rows{}, check(err)
	}
	return Rows{rows: rows, check: check, release: release}, nil
}

func (b *postgresBackend) QueryRow(ctx context.Context, query string, args ...any) Row {
	rows, err := b.Query(ctx, query, args...)
	return Row{rows, err}
}

func (b *postgresBackend) readSchema() schema { return schema{on: b.pool, postgres: true} }

func (b *postgresBackend) changeSchema(ctx context.Context, work func(schema) error) error {
	tx, err := b.pool.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.ExecContext(ctx, `SELECT `+limitIdling+`, pg_advisory_xact_lock(hashtextextended($1, 0))`, versionTable); err != nil {
		return err
	}
	if err := work(schema{on: tx, postgres: true}); err != nil {
		return err
	}
	return tx.Commit()
}

func (b *postgresBackend) whileAnswering(ctx context.Context, work func(context.Context) error) error {
	ctx, release := b.watchdog.watch(ctx)
	defer release()
	return explainEnd(ctx, work(ctx))
}

// withConnection lends work a connection outside the pool, for as long as it likes.
func (b *postgresBackend) withConnection(ctx context.Context, work func(context.Context, *pgx.Conn) error) error {
	return b.whileAnswering(ctx, func(ctx context.Context) error {
		conn, err := pgx.ConnectConfig(ctx, b.config)
		if err != nil {
			return err
		}
		defer conn.Close(ctx)
		return work(ctx, conn)
	})
}

// betweenWrites has nothing to wait for, since the server takes its locks back.
func (b *postgresBackend) betweenWrites(action func()) { action() }

func (b *postgresBackend) close() error {
	b.groups.stop()
	return errors.Join(b.watchdog.stop(), b.pool.Close())
}

// numberArguments rewrites each ? outside a string literal as $1, $2 and so on.
func numberArguments(query string) string {
	numbered := make([]byte, 0, len(query)+32)
	count, quoted := int64(0), false
	for _, c := range []byte(query) {
		if c == '\'' {
			quoted = !quoted
		}
		if c == '?' && !quoted {
			count++
			numbered = strconv.AppendInt(append(numbered, '$'), count, 10)
		} else {
			numbered = append(numbered, c)
		}
	}
	return string(numbered)
}
