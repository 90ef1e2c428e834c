package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// ErrInUse is returned for a restore that would overwrite a site.
var ErrInUse = errors.New("it already holds a site, and nothing is overwritten")

// Backup writes a database as it stands at one instant to a new SQLite file,
// while the site goes on using it. The source is not changed, and the file
// appears only once it is whole. Progress, if not nil, hears of each table that
// is copied row by row.
func Backup(ctx context.Context, source, file string, progress Progress) error {
	if _, err := os.Lstat(file); !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s already exists", file)
	}
	folder, err := os.MkdirTemp(filepath.Dir(file), ".chuhe-backup-")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", file, errors.Unwrap(err))
	}
	defer os.RemoveAll(folder)
	draft := filepath.Join(folder, "draft.db")
	if err := takeSnapshot(ctx, source, draft, progress); err != nil {
		return err
	}
	if err := syncFile(draft); err != nil {
		return err
	}
	return os.Rename(draft, file)
}

// Restore fills a new or empty database from a backup, or from any other
// database of ours, which is how a site moves between SQLite and PostgreSQL.
// It does all of it or nothing, and does not change the source.
func Restore(ctx context.Context, source, target string, progress Progress) error {
	folder, err := os.MkdirTemp("", "chuhe-restore-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)

	// An older backup is brought up to date on a copy.
	copied := filepath.Join(folder, "source.db")
	if err := takeSnapshot(ctx, source, copied, nil); err != nil {
		return err
	}
	from, err := Open(ctx, copied, nil)
	if err != nil {
		return err
	}
	defer from.Close()
	tables, err := listTables(ctx, from)
	if err != nil {
		return err
	}

	to, err := Open(ctx, target, nil)
	if err != nil {
		return err
	}
	defer to.Close()
	if err := to.requireUnused(ctx, tables); err != nil {
		return fmt.Errorf("cannot restore to %s: %w", Describe(target), err)
	}
	return to.fill(ctx, tables, from.Query, progress)
}

// requireUnused fails if any table has more rows than a new database gives it.
func (db *DB) requireUnused(ctx context.Context, tables []table) error {
	folder, err := os.MkdirTemp("", "chuhe-restore-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	fresh, err := Open(ctx, filepath.Join(folder, "fresh.db"), nil)
	if err != nil {
		return err
	}
	defer fresh.Close()
	for _, t := range tables {
		var rows, rowsWhenNew int64
		count := `SELECT count(*) FROM ` + quote(t.name)
		err := errors.Join(db.QueryRow(ctx, count).Scan(&rows), fresh.QueryRow(ctx, count).Scan(&rowsWhenNew))
		if err != nil {
			return err
		}
		if rows > rowsWhenNew {
			return ErrInUse
		}
	}
	return nil
}

// takeSnapshot copies the source to an SQLite file that does not exist yet.
func takeSnapshot(ctx context.Context, source, file string, progress Progress) (err error) {
	if isPostgres(source) {
		err = snapshotPostgres(ctx, source, file, progress)
	} else {
		err = snapshotSQLite(ctx, source, file)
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
	if err := createPrivately(file); err != nil {
		return err
	}
	pool := openSQLitePool(source)
	defer pool.Close()
	_, err = pool.ExecContext(ctx, `VACUUM INTO ?`, file)
	return explainDamage(err)
}

func snapshotPostgres(ctx context.Context, source, file string, progress Progress) (err error) {
	from, err := openPostgres(ctx, source)
	if err != nil {
		return err
	}
	defer from.close()
	if err := from.requireCurrent(ctx); err != nil {
		return err
	}
	instant, err := from.pool.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return err
	}
	defer instant.Rollback()

	to, err := Open(ctx, file, nil)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, to.Close()) }()
	tables, err := listTables(ctx, to)
	if err != nil {
		return err
	}
	return to.fill(ctx, tables, instant.QueryContext, progress)
}

// requireCurrent checks that the tables are exactly those of this version.
func (b *postgresBackend) requireCurrent(ctx context.Context) error {
	const undefinedTable = "42P01"
	var applied int
	err := b.pool.QueryRowContext(ctx, `SELECT count(*) FROM `+versionTable+` WHERE version_id > 0`).Scan(&applied)
	if postgresCode(err) == undefinedTable {
		return errNotOurs
	}
	if err != nil {
		return err
	}
	if err := refuseNewer(ctx, b.pool); err != nil {
		return err
	}
	migrations, err := loadMigrations(true)
	if err == nil && applied < len(migrations) {
		return errors.New("it belongs to an older version of Chuhe; back it up with that version, or run this one on it first")
	}
	return err
}

func syncFile(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
