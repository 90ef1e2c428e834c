package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// ErrInUse is returned for a restore that would overwrite a site.
var ErrInUse = errors.New("it already holds a site, and nothing is overwritten")

// Restore fills a new or empty database from a backup, or from any other
// database of ours, which is how a site moves between SQLite and PostgreSQL.
// It does not change the source. If it is killed, Open refuses the target until
// another restore has finished.
func Restore(ctx context.Context, source, target string, progress Progress) error {
	if err := checkTarget(target); err != nil {
		return fmt.Errorf("cannot restore to %s: %w", Describe(target), err)
	}
	isNewFile := IsFile(target) && !exists(target)
	parent, prefix := os.TempDir(), "chuhe-restore-"
	if isNewFile {
		parent, prefix = filepath.Dir(target), restorePrefix(target)
		if err := os.MkdirAll(parent, 0o700); err != nil {
			return err
		}
	}
	folder, err := newDraftFolder(parent, prefix)
	if err != nil {
		return fmt.Errorf("cannot restore to %s: %w", Describe(target), err)
	}
	defer folder.remove()

	if err := takeSnapshot(ctx, source, folder.file(sourceDraft), nil); err != nil {
		return err
	}
	if !isNewFile {
		err = restoreSnapshot(ctx, folder, target, progress)
	} else if err = restoreSnapshot(ctx, folder, folder.file(resultDraft), progress); err == nil {
		err = folder.publish(target)
	}
	if err != nil {
		return fmt.Errorf("cannot restore to %s: %w", Describe(target), err)
	}
	return nil
}

// restorePrefix begins the name of the folder in which a new file is restored.
func restorePrefix(file string) string { return ".chuhe-restore-" + filepath.Base(file) + "-" }

// refuseAwaitedFile keeps an empty site from taking the place of one whose
// restore has not finished.
func refuseAwaitedFile(file string) error {
	if exists(file) {
		return nil
	}
	if drafts := findDraftFolders(filepath.Dir(file), restorePrefix(file)); len(drafts) > 0 {
		return fmt.Errorf("%w, or delete %s to start an empty site", ErrUnfinishedRestore, drafts[0])
	}
	return nil
}

func restoreSnapshot(ctx context.Context, folder draftFolder, target string, progress Progress) (err error) {
	from, err := Open(ctx, folder.file(sourceDraft), nil) // which brings an older backup up to date
	if err != nil {
		return err
	}
	defer from.Close()
	tables, err := listTables(ctx, from)
	if err != nil {
		return err
	}
	rowsWhenNew, err := countRowsWhenNew(ctx, folder.file(emptyDraft), tables)
	if err != nil {
		return err
	}

	to, err := connect(ctx, target, nil)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, to.Close()) }()
	return to.whileAnswering(ctx, func(ctx context.Context) error {
		err := to.changeSchema(ctx, func(s schema) error { return s.beginRestore(ctx, rowsWhenNew) })
		if err != nil {
			return err
		}
		return to.fill(ctx, func(w tableWriter) error {
			if err := w.endRestore(); err != nil {
				return err
			}
			return copyTables(ctx, tables, from.readSchema().on, w, progress)
		})
	})
}

// countRowsWhenNew returns how many rows the migrations put in each table.
func countRowsWhenNew(ctx context.Context, scratchFile string, tables []table) (map[string]int64, error) {
	fresh, err := Open(ctx, scratchFile, nil)
	if err != nil {
		return nil, err
	}
	defer fresh.Close()
	counts := map[string]int64{}
	for _, t := range tables {
		var rows int64
		if err := fresh.QueryRow(ctx, `SELECT count(*) FROM `+quote(t.name)).Scan(&rows); err != nil {
			return nil, err
		}
		counts[t.name] = rows
	}
	return counts, nil
}

// beginRestore makes the tables of an unused database, and marks them as not yet filled.
func (s schema) beginRestore(ctx context.Context, rowsWhenNew map[string]int64) error {
	state, err := s.state(ctx)
	if err != nil {
		return err
	}
	if err := s.upgrade(ctx, state); err != nil {
		return err
	}
	for name, rows := range rowsWhenNew {
		var used bool
		hasMore := fmt.Sprintf(`SELECT EXISTS (SELECT 1 FROM %s LIMIT 1 OFFSET %d)`, quote(name), rows)
		if err := s.on.QueryRowContext(ctx, hasMore).Scan(&used); err != nil {
			return err
		}
		if used {
			return ErrInUse
		}
	}
	if state.restoring {
		return nil
	}
	return s.record(ctx, restoreUnderWay)
}

// requireRestoreRow takes the outcome of deleteRestoreRow. The row is gone if
// another restore has filled the database meanwhile.
func requireRestoreRow(deleted int64, err error) error {
	if err == nil && deleted == 0 {
		return ErrInUse
	}
	return err
}
