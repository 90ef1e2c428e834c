package store_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestABackupOfAnOpenDatabaseRestoresToTheSameKind(t *testing.T) {
	storetest.EachTarget(t, func(t *testing.T, source string) {
		verify := populate(t, storetest.Open(t, source))
		file := filepath.Join(t.TempDir(), "backup.db")
		must.Succeed(t, store.Backup(ctx, source, file, nil))
		if entries, _ := os.ReadDir(filepath.Dir(file)); len(entries) != 1 {
			t.Errorf("the backup left %v", entries)
		}
		target := storetest.SQLite(t)
		if strings.HasPrefix(source, "postgres") {
			target = storetest.Postgres(t)
		}
		must.Succeed(t, store.Restore(ctx, file, target, nil))
		verify(storetest.Open(t, target))

		if err := store.Backup(ctx, source, file, nil); !strings.Contains(fmt.Sprint(err), "already exists") {
			t.Errorf("a second backup to the same file: %v", err)
		}
		wantError(t, store.Restore(ctx, file, target, nil), store.ErrInUse)
	})
}

func TestASiteMovesFromSQLiteToPostgres(t *testing.T) {
	target, source := storetest.Postgres(t), storetest.SQLite(t)
	lite := storetest.Open(t, source)
	verify := populate(t, lite)
	must.Succeed(t, store.Restore(ctx, source, target, nil))
	postgres := storetest.Open(t, target)
	verify(postgres)

	// Copying relies on every area giving both databases the same columns.
	onSQLite, err := store.All(ctx, lite, store.Column[string], `SELECT t.name || '.' || c.name || ' ' ||
		CASE upper(c.type) WHEN 'INTEGER' THEN 'bigint' WHEN 'BLOB' THEN 'bytea' ELSE lower(c.type) END
		FROM sqlite_schema t, pragma_table_info(t.name) c
		WHERE t.type = 'table' AND t.name NOT IN ('schema_versions', 'sqlite_sequence', 'sqlite_stat1', 'sqlite_stat4') ORDER BY 1`)
	must.Succeed(t, err)
	onPostgres, err := store.All(ctx, postgres, store.Column[string], `SELECT
		(table_name || '.' || column_name || ' ' || data_type) COLLATE "C" FROM information_schema.columns
		WHERE table_schema = current_schema() AND table_name NOT IN ('schema_versions', 'notices') ORDER BY 1`)
	must.Succeed(t, err)
	if !reflect.DeepEqual(onSQLite, onPostgres) {
		t.Errorf("SQLite has\n%q\nPostgreSQL has\n%q", onSQLite, onPostgres)
	}
}

func TestAMissingSourceIsNotCreated(t *testing.T) {
	missing, file := storetest.SQLite(t), storetest.SQLite(t)
	wantError(t, store.Backup(ctx, missing, file, nil), os.ErrNotExist)
	wantError(t, store.Restore(ctx, missing, file, nil), os.ErrNotExist)
	for _, path := range []string{missing, file} {
		if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 0 {
			t.Errorf("%v was left behind", entries)
		}
	}
}

func TestADamagedBackupRestoresNothing(t *testing.T) {
	source, file, target := storetest.SQLite(t), storetest.SQLite(t), storetest.SQLite(t)
	populate(t, storetest.Open(t, source))
	must.Succeed(t, store.Backup(ctx, source, file, nil))
	whole, err := os.ReadFile(file)
	must.Succeed(t, err)
	half := whole[:len(whole)/2]
	for name, content := range map[string][]byte{
		"cut short":   half,
		"half zeroed": slices.Concat(half, make([]byte, len(half))),
	} {
		must.Succeed(t, os.WriteFile(file, content, 0o600))
		if err := store.Restore(ctx, file, target, nil); !strings.Contains(fmt.Sprint(err), "damaged or cut short") {
			t.Errorf("%s: %v", name, err)
		}
		_, err := os.Stat(target)
		wantError(t, err, os.ErrNotExist)
	}
}

// populate stores a little of everything, and returns a check that a copy holds
// it and can be played on.
func populate(t *testing.T, db *store.DB) (verify func(*store.DB)) {
	red, secret := addUser(t, db, "紅方")
	black, _ := addUser(t, db, "")
	terms := liveTerms()
	terms.MakeRated()
	_, err := finish(db, addGame(t, db, "g", terms, red, black), xiangqi.Draw, game.ByAgreement)
	must.Succeed(t, err)
	must.Succeed(t, db.Write(ctx, func(tx *store.Tx) error { return tx.AddChat(ctx, "g", red.User, "tab\tand \\N", epoch) }))
	read := func(db *store.DB) []any {
		state, stateErr := store.FindGame(ctx, db, "g")
		user, userErr := db.Authenticate(ctx, secret, epoch)
		chat, chatErr := db.Chat(ctx, "g", black.User)
		totals, totalsErr := db.Totals(ctx, store.TotalsFilter{Rated: true})
		for _, err := range []error{stateErr, userErr, chatErr, totalsErr} {
			must.Succeed(t, err)
		}
		return []any{*state, *user, chat, totals}
	}
	return func(copied *store.DB) {
		if got, want := read(copied), read(db); !reflect.DeepEqual(got, want) {
			t.Errorf("the copy holds\n%+v\nwant\n%+v", got, want)
		}
		newcomer, _ := addUser(t, copied, "")
		if addGame(t, copied, "h", terms, red, newcomer).Number != 2 || newcomer.User != 3 {
			t.Error("new rows are not numbered after the copied ones")
		}
	}
}
