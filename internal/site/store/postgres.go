package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

const (
	postgresConnections = 16
	connectTimeout      = 5 * time.Second
	writeTimeout        = 30 * time.Second
	deadlockAttempts    = 4
)

type postgresBackend struct {
	config *pgx.ConnConfig
	pool   *sql.DB
	groups *statementGroups
}

func isPostgres(target string) bool {
	return strings.HasPrefix(target, "postgres://") || strings.HasPrefix(target, "postgresql://")
}

// Describe returns the name of a database without any password, for messages.
func Describe(target string) string {
	if !strings.Contains(target, "://") {
		return target
	}
	address, err := url.Parse(target)
	if err != nil {
		return "the database URL"
	}
	address.User, address.RawQuery = nil, ""
	return address.String()
}

func openPostgres(ctx context.Context, target string) (*postgresBackend, error) {
	config, err := pgx.ParseConfig(target)
	if err != nil {
		return nil, err
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	// A node that hangs inside a transaction must not hold its locks for ever.
	config.RuntimeParams["idle_in_transaction_session_timeout"] = "60s"
	pool := stdlib.OpenDB(*config)
	pool.SetMaxOpenConns(postgresConnections)
	pool.SetMaxIdleConns(postgresConnections)
	if err := pool.PingContext(ctx); err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	b := &postgresBackend{config: config, pool: pool}
	b.groups = startStatementGroups(b)
	return b, nil
}

func (b *postgresBackend) Query(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	rows, err := b.pool.QueryContext(ctx, numberArguments(query), args...)
	return rows, classify(err)
}

func (b *postgresBackend) QueryRow(ctx context.Context, query string, args ...any) Row {
	return Row{row: b.pool.QueryRowContext(ctx, numberArguments(query), args...), check: classify}
}

// writeContext outlives ctx, so that a caller who gives up still learns whether
// the write was stored.
func writeContext(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), writeTimeout)
}

func (b *postgresBackend) exec(ctx context.Context, query string, args []any) (int64, error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	ctx, cancel := writeContext(ctx)
	defer cancel()
	result, err := b.pool.ExecContext(ctx, numberArguments(query), args...)
	if err != nil {
		return 0, classify(err)
	}
	return result.RowsAffected()
}

func (b *postgresBackend) execSmall(ctx context.Context, query string, args ...any) (int64, error) {
	return b.groups.exec(ctx, query, args)
}

func (b *postgresBackend) write(ctx context.Context, work func(*Tx) error) (tx *Tx, err error) {
	const deadlockDetected = "40P01"
	for range deadlockAttempts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if tx, err = b.attempt(ctx, work); postgresCode(err) != deadlockDetected {
			break
		}
	}
	return tx, err
}

func (b *postgresBackend) attempt(ctx context.Context, work func(*Tx) error) (*Tx, error) {
	ctx, cancel := writeContext(ctx)
	defer cancel()
	transaction, err := b.pool.BeginTx(ctx, nil)
	if err != nil {
		return nil, classify(err)
	}
	defer transaction.Rollback()
	tx := &Tx{session: postgresSession{ctx, transaction}}
	if err := runGuarded(work, tx); err != nil {
		return nil, err
	}
	return tx, classify(transaction.Commit())
}

func (b *postgresBackend) migrate(ctx context.Context) error {
	// Nodes that start together take turns. Ending the session frees the lock.
	conn, err := pgx.ConnectConfig(ctx, b.config)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, `SELECT pg_advisory_lock(hashtextextended($1, 0))`, versionTable); err != nil {
		return err
	}
	var migrated bool
	if err := conn.QueryRow(ctx, `SELECT to_regclass($1) IS NOT NULL`, versionTable).Scan(&migrated); err != nil {
		return err
	}
	if migrated {
		if err := refuseNewer(ctx, b.pool); err != nil {
			return err
		}
	}
	return applyMigrations(ctx, b.pool, true)
}

func (b *postgresBackend) close() error {
	b.groups.stop()
	return b.pool.Close()
}

type postgresSession struct {
	ctx context.Context
	tx  *sql.Tx
}

func (s postgresSession) exec(query string, args []any) (sql.Result, error) {
	return s.tx.ExecContext(s.ctx, numberArguments(query), args...)
}

func (s postgresSession) query(query string, args []any) (*sql.Rows, error) {
	return s.tx.QueryContext(s.ctx, numberArguments(query), args...)
}

func (s postgresSession) queryRow(query string, args []any) (*sql.Row, error) {
	return s.tx.QueryRowContext(s.ctx, numberArguments(query), args...), nil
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

// postgresCode returns the SQLSTATE in err, or "".
func postgresCode(err error) string {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return failure.Code
	}
	return ""
}

func postgresDuplicate(err error) bool { return postgresCode(err) == "23505" }

func postgresBadText(err error) bool { return postgresCode(err) == "22021" }

func postgresUnavailable(err error) bool {
	// Connection failures, a read-only standby, exhausted resources, shutdowns
	// and I/O errors.
	for _, prefix := range []string{"08", "25006", "53", "57P", "58"} {
		if strings.HasPrefix(postgresCode(err), prefix) {
			return true
		}
	}
	_, refused := errors.AsType[*pgconn.ConnectError](err)
	_, network := errors.AsType[net.Error](err)
	return refused || network || errors.Is(err, driver.ErrBadConn) || errors.Is(err, pgconn.ErrConnClosed) ||
		errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)
}
