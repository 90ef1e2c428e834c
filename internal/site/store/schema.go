package store

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/pressly/goose/v3/database"
)

const (
	versionTable = "schema_versions"

	// Two rows of the version table are not migrations.
	tableMade        = 0
	restoreUnderWay  = -1
	deleteRestoreRow = `DELETE FROM ` + versionTable + ` WHERE version_id = -1`
)

// Reasons for leaving a database alone.
var (
	ErrNewer             = errors.New("it was written by a newer version of Chuhe; upgrade the program to use it")
	ErrUnfinishedRestore = errors.New(`a restore to it has not finished; if that was stopped, run "chuhe restore" again`)
)

// schema reads and changes which migrations a database has had. It does not use
// goose's own runner, which commits them one by one under a session's lock.
type schema struct {
	on       database.DBTxConn
	postgres bool
}

// schemaState is how a database stands to this version of the program.
type schemaState struct {
	exists    bool
	restoring bool
	pending   []int64 // migrations, in order
}

func (s schema) versions() database.Store {
	dialect := database.DialectSQLite3
	if s.postgres {
		dialect = database.DialectPostgres
	}
	versions, _ := database.NewStore(dialect, versionTable) // fails only for an unknown dialect
	return versions
}

func (s schema) hasVersionTable(ctx context.Context) (exists bool, err error) {
	query := `SELECT count(*) > 0 FROM sqlite_schema WHERE name = ?`
	if s.postgres {
		// Not to_regclass, whose cache can miss a table made while we waited for our turn.
		query = `SELECT count(*) > 0 FROM pg_tables WHERE tablename = $1 AND schemaname = ANY(current_schemas(FALSE))`
	}
	err = s.on.QueryRowContext(ctx, query, versionTable).Scan(&exists)
	return exists, err
}

// state returns ErrNewer if a migration that we do not have was applied.
func (s schema) state(ctx context.Context) (state schemaState, err error) {
	pending, err := listMigrations()
	if err != nil {
		return state, err
	}
	known := maps.Clone(pending)
	var applied []*database.ListMigrationsResult
	if state.exists, err = s.hasVersionTable(ctx); state.exists {
		applied, err = s.versions().ListMigrations(ctx, s.on)
	}
	if err != nil {
		return state, err
	}
	for _, row := range applied {
		if row.Version == restoreUnderWay {
			state.restoring = true
		} else if row.Version != tableMade && known[row.Version] == "" {
			return state, ErrNewer
		}
		delete(pending, row.Version)
	}
	state.pending = slices.Sorted(maps.Keys(pending))
	return state, nil
}

// usableState is state for all but a restore, which alone may finish another.
func (s schema) usableState(ctx context.Context) (schemaState, error) {
	state, err := s.state(ctx)
	if err == nil && state.restoring {
		err = ErrUnfinishedRestore
	}
	return state, err
}

// upgrade applies what is pending. It belongs inside changeSchema.
func (s schema) upgrade(ctx context.Context, state schemaState) error {
	if !state.exists {
		if err := s.versions().CreateVersionTable(ctx, s.on); err != nil {
			return err
		}
		if err := s.record(ctx, tableMade); err != nil {
			return err
		}
	}
	names, err := listMigrations()
	if err != nil {
		return err
	}
	for _, version := range state.pending {
		script, err := renderMigration(names[version], s.postgres)
		if err == nil {
			_, err = s.on.ExecContext(ctx, script)
		}
		if err == nil {
			err = s.record(ctx, version)
		}
		if err != nil {
			return fmt.Errorf("migration %s: %w", names[version], err)
		}
	}
	return nil
}

func (s schema) record(ctx context.Context, version int64) error {
	return s.versions().Insert(ctx, s.on, database.InsertRequest{Version: version})
}

// migrate brings the tables up to date, wholly or not at all.
func (db *DB) migrate(ctx context.Context) error {
	// The usual start has nothing to do, and need not wait for anybody's lock.
	state, err := db.readSchema().usableState(ctx)
	if err != nil || len(state.pending) == 0 {
		return err
	}
	return db.changeSchema(ctx, func(s schema) error {
		state, err := s.usableState(ctx) // another process may have come first
		if err != nil {
			return err
		}
		return s.upgrade(ctx, state)
	})
}
