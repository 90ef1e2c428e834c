package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Backup writes a database as it stands at one instant to a new SQLite file,
// while the site goes on using it. The source is not changed, and the file
// appears only once it is whole. Progress, if not nil, hears of each table that
// is copied row by row.
func Backup(ctx context.Context, source, file string, progress Progress) error {
	if !IsFile(file) {
		return errors.New("a backup is written to a file, not to a database server")
	}
	if exists(file) {
		return fmt.Errorf("%s already exists", file)
	}
	folder, err := newDraftFolder(filepath.Dir(file), ".chuhe-backup-")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", file, cmp.Or(errors.Unwrap(err), err))
	}
	defer folder.remove()
	if err := takeSnapshot(ctx, source, folder.file(resultDraft), progress); err != nil {
		return err
	}
	return folder.publish(file)
}

// takeSnapshot copies the source to an SQLite file that does not exist yet.
func takeSnapshot(ctx context.Context, source, file string, progress Progress) (err error) {
	switch {
	case isPostgres(source):
		err = snapshotPostgres(ctx, source, file, progress)
	case IsFile(source):
		err = snapshotSQLite(ctx, source, file)
	default:
		err = errBadTarget
	}
	if err != nil {
		return fmt.Errorf("cannot copy %s: %w", Describe(source), err)
	}
	return nil
}

func snapshotSQLite(ctx context.Context, source, file string) error {
	source, err := filepath.Abs(source)
	if err != nil {
		return err
	}
	if info, err := os.Stat(source); err != nil {
		return errors.Unwrap(err)
	} else if info.IsDir() || info.Size() == 0 {
		return errNotOurs
	}
	if err := refuseUnknownFile(ctx, source); err != nil {
		return err
	}
	pool := openSQLitePool(source)
	defer pool.Close()
	if _, err := (schema{on: pool}).usableState(ctx); err != nil {
		return err
	}
	if err := createPrivately(file); err != nil {
		return err
	}
	_, err = pool.ExecContext(ctx, `VACUUM INTO ?`, file)
	return explainDamage(err)
}

// snapshotPostgres accepts any encoding, so that a site can move out of a
// database that Open refuses.
func snapshotPostgres(ctx context.Context, source, file string, progress Progress) error {
	from, err := openPostgres(ctx, source)
	if err != nil {
		return err
	}
	defer from.close()
	return from.whileAnswering(ctx, func(ctx context.Context) error {
		if err := requireCurrent(ctx, from.readSchema()); err != nil {
			return err
		}
		instant, err := from.pool.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
		if err != nil {
			return err
		}
		defer instant.Rollback()
		return copyToNewFile(ctx, instant, file, progress)
	})
}

func copyToNewFile(ctx context.Context, from tableReader, file string, progress Progress) (err error) {
	to, err := Open(ctx, file, nil)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, to.Close()) }()
	tables, err := listTables(ctx, to)
	if err != nil {
		return err
	}
	return to.fill(ctx, func(w tableWriter) error { return copyTables(ctx, tables, from, w, progress) })
}

// requireCurrent checks that the tables are exactly those of this version.
func requireCurrent(ctx context.Context, s schema) error {
	state, err := s.usableState(ctx)
	switch {
	case err != nil:
		return err
	case !state.exists:
		return errNotOurs
	case len(state.pending) > 0:
		return errors.New("it belongs to an older version of Chuhe; back it up with that version, or run this one on it first")
	default:
		return nil
	}
}
