package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
)

// session runs statements on one connection.
type session interface {
	exec(query string, args []any) (sql.Result, error)
	query(query string, args []any) (*sql.Rows, error)
}

// Tx is a transaction inside DB.Write. Its statements are not interrupted when
// their context ends, because on SQLite that would undo other callers' work too.
type Tx struct {
	db          *DB
	session     session
	failure     error // the database failed, and the transaction may be gone
	lastSteps   []lastStep
	afterCommit []func()
}

type lastStep struct {
	order int64
	run   func() error
}

// Exec runs a statement and returns the number of rows that it changed.
func (tx *Tx) Exec(_ context.Context, query string, args ...any) (int64, error) {
	if tx.failure != nil {
		return 0, tx.failure
	}
	result, err := tx.session.exec(query, args)
	if err != nil {
		return 0, tx.check(err)
	}
	return result.RowsAffected()
}

// Query starts to read rows, for All.
func (tx *Tx) Query(_ context.Context, query string, args ...any) (Rows, error) {
	if tx.failure != nil {
		return Rows{}, tx.failure
	}
	rows, err := tx.session.query(query, args)
	return Rows{rows: rows, check: tx.check}, tx.check(err)
}

// QueryRow reads one row. It also serves INSERT … RETURNING.
func (tx *Tx) QueryRow(ctx context.Context, query string, args ...any) Row {
	rows, err := tx.Query(ctx, query, args...)
	return Row{rows, err}
}

func (tx *Tx) check(err error) error {
	err = classify(err)
	if errors.Is(err, ErrUnavailable) {
		tx.failure = err
	}
	return err
}

// Lock keeps other transactions that lock the same name waiting until this one
// ends. On SQLite they wait anyway.
func (tx *Tx) Lock(ctx context.Context, name string) error {
	if !tx.db.Postgres() {
		return nil
	}
	_, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock(hashtextextended(?, 0))`, name)
	return err
}

// BeforeCommit runs step when the rest of the transaction's work is done. Steps
// run by rising order, and otherwise as they were added, so that all transactions
// take the steps' locks in the same sequence. A step must not add another.
func (tx *Tx) BeforeCommit(order int64, step func() error) {
	tx.lastSteps = append(tx.lastSteps, lastStep{order, step})
}

func (tx *Tx) runLastSteps() error {
	slices.SortStableFunc(tx.lastSteps, func(a, b lastStep) int { return cmp.Compare(a.order, b.order) })
	for _, step := range tx.lastSteps {
		if err := step.run(); err != nil {
			return err
		}
	}
	return nil
}

// AfterCommit runs action once the transaction is on disk, before Write returns.
func (tx *Tx) AfterCommit(action func()) {
	tx.afterCommit = append(tx.afterCommit, action)
}

// Announce calls DB.Announce once the transaction is on disk.
func (tx *Tx) Announce(topic string) {
	tx.AfterCommit(func() { tx.db.Announce(topic) })
}
