package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

// Scanner is a row whose columns can be read.
type Scanner interface {
	Scan(columns ...any) error
}

// Rows is the result of Query, which All reads.
type Rows struct {
	rows    *sql.Rows
	check   func(error) error // turns the driver's errors into ours
	release func()            // may be nil
}

// close returns what ended the rows early, if anything did.
func (r Rows) close() error {
	err := r.check(cmp.Or(r.rows.Err(), r.rows.Close()))
	if r.release != nil {
		r.release()
	}
	return err
}

// Row is the result of QueryRow.
type Row struct {
	result Rows
	err    error
}

// Scan reads the row's columns, or returns ErrNotFound if there was no row.
func (r Row) Scan(columns ...any) (err error) {
	if r.err != nil {
		return r.err
	}
	defer func() { err = cmp.Or(r.result.close(), err) }()
	if !r.result.rows.Next() {
		return ErrNotFound
	}
	return r.result.rows.Scan(columns...)
}

// All runs a query and returns what scan makes of each row.
func All[T any](ctx context.Context, from Querier, scan func(Scanner) (T, error), query string, args ...any) (values []T, err error) {
	result, err := from.Query(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { err = cmp.Or(result.close(), err) }()
	values = []T{}
	for result.rows.Next() {
		value, err := scan(result.rows)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

// Column is the scan function for All when a query has one column.
func Column[T any](row Scanner) (value T, err error) {
	err = row.Scan(&value)
	return value, err
}

// In returns the condition that column holds one of the values, and the single
// argument that goes with it, so that lists of any length share one statement.
func In[T int64 | string](db *DB, column string, values []T) (condition string, arg any) {
	if values == nil {
		values = []T{} // nil would be sent as NULL, of which even NOT (…) is not true
	}
	if db.Postgres() {
		return column + " = ANY(?)", values
	}
	list, _ := json.Marshal(values) // cannot fail for these types
	return column + " IN (SELECT value FROM json_each(?))", string(list)
}

// Millis returns a time as it is stored, which is NULL for the zero time.
func Millis(t time.Time) any {
	if t.IsZero() {
		return nil
	}
	return t.UnixMilli()
}

// Time returns a destination for Scan that reads what Millis wrote.
func Time(t *time.Time) sql.Scanner { return (*storedTime)(t) }

type storedTime time.Time

func (t *storedTime) Scan(value any) error {
	switch value := value.(type) {
	case nil:
		*t = storedTime{}
	case int64:
		*t = storedTime(time.UnixMilli(value).UTC())
	default:
		return fmt.Errorf("a stored time is %T, not an integer", value)
	}
	return nil
}

// Duration returns a destination for Scan that reads milliseconds.
func Duration(d *time.Duration) sql.Scanner { return (*storedDuration)(d) }

type storedDuration time.Duration

func (d *storedDuration) Scan(value any) error {
	millis, ok := value.(int64)
	if !ok {
		return fmt.Errorf("a stored duration is %T, not an integer", value)
	}
	*d = storedDuration(time.Duration(millis) * time.Millisecond)
	return nil
}

// classify marks a driver's error with the one of ours that it amounts to.
func classify(err error) error {
	switch {
	case err == nil, errors.Is(err, context.Canceled), errors.Is(err, ErrUnavailable):
		return err
	case sqliteDuplicate(err), postgresDuplicate(err):
		return fmt.Errorf("%w: %w", ErrDuplicate, err)
	case postgresBadText(err):
		return fmt.Errorf("%w: %w", ErrBadText, err)
	case sqliteBusy(err):
		return ErrLocked
	case sqliteUnavailable(err), postgresUnavailable(err):
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	default:
		return err
	}
}
