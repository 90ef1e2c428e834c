package store

import (
	"context"
	"database/sql"
	"fmt"
)

// A node may be paused in the middle of its transactions, and the others must
// not wait for it. So the server ends a transaction that holds locks in silence.
// It ends a wait for a lock sooner still, or each of the paused node's waiting
// transactions would get the lock in turn. A node that is awake just asks again.
const (
	limitIdling  = `set_config('idle_in_transaction_session_timeout', '3s', TRUE)`
	limitWaiting = `set_config('lock_timeout', '1s', TRUE)`
	limitWrite   = `SELECT ` + limitIdling + `, ` + limitWaiting

	writeAttempts = 10
)

// exec uses a transaction too. A lone statement that is sent to a silent server
// would be carried out when the server wakes, long after we reported it as failed.
func (b *postgresBackend) exec(ctx context.Context, query string, args []any) (changed int64, err error) {
	_, err = b.write(ctx, func(tx *Tx) (err error) {
		changed, err = tx.Exec(ctx, query, args...)
		return err
	})
	if err != nil {
		return 0, err
	}
	return changed, nil
}

func (b *postgresBackend) execSmall(ctx context.Context, query string, args ...any) (int64, error) {
	return b.groups.exec(ctx, query, args)
}

func (b *postgresBackend) write(ctx context.Context, work func(*Tx) error) (tx *Tx, err error) {
	for range writeAttempts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if tx, err = b.attempt(ctx, work); !postgresLockedOut(err) {
			return tx, err
		}
	}
	return nil, fmt.Errorf("%w: another transaction keeps a lock: %w", ErrUnavailable, err)
}

// attempt outlives ctx, so that a caller who gives up still learns whether the
// write was stored.
func (b *postgresBackend) attempt(ctx context.Context, work func(*Tx) error) (_ *Tx, err error) {
	ctx, release := b.watchdog.limit(context.WithoutCancel(ctx))
	defer release()
	defer func() { err = explainEnd(ctx, err) }()

	transaction, err := b.pool.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
	if err != nil {
		return nil, classify(err)
	}
	defer transaction.Rollback()
	if _, err := transaction.ExecContext(ctx, limitWrite); err != nil {
		return nil, classify(err)
	}
	tx := &Tx{session: postgresSession{ctx, transaction}}
	if err := runGuarded(work, tx); err != nil {
		return nil, err
	}
	return tx, classify(transaction.Commit())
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
