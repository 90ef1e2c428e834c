package promises

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// A migration that was edited after its release never reaches an old database.
func TestUpgradedFixturesHaveTheTablesOfANewDatabase(t *testing.T) {
	want := definitions(t, storetest.SQLite(t))
	for _, folder := range fixtureFolders(t) {
		got := definitions(t, copyDatabase(t, folder))
		for _, definition := range slices.Concat(want, got) {
			if !slices.Contains(got, definition) || !slices.Contains(want, definition) {
				t.Errorf("%s and a new database differ in this. Add a migration, and leave released ones as they are:\n%s", folder, definition)
			}
		}
	}
}

func definitions(t *testing.T, file string) []string {
	const query = `SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL AND name NOT LIKE 'sqlite_%'`
	all, err := store.All(t.Context(), storetest.Open(t, file), store.Column[string], query)
	must.Succeed(t, err)
	return all
}

func TestCommandsLeaveANewerDatabaseUntouched(t *testing.T) {
	folder := fixtureFolders(t)[0]
	games := filepath.Join(folder, autosaveFile)
	storetest.EachTarget(t, func(t *testing.T, target string) {
		backup := copyDatabase(t, folder)
		must.Succeed(t, store.Restore(t.Context(), backup, target, nil))
		db, err := store.Open(t.Context(), target, nil)
		must.Succeed(t, err)
		_, err = db.Exec(t.Context(), `INSERT INTO schema_versions (version_id, is_applied) VALUES (999999, TRUE)`)
		must.Succeed(t, err)
		must.Succeed(t, db.Close())

		before := everythingIn(t, target)
		for _, command := range [][]string{
			{"serve", "--listen", "127.0.0.1:0"},
			{"import", games},
			{"admin", "ban", "TestHost"},
			{"backup", storetest.SQLite(t)},
			{"restore", backup},
		} {
			output, err := run(t, "", append(command, "--db", target)...)
			if err == nil || !strings.Contains(output, store.ErrNewer.Error()) {
				t.Errorf("chuhe %s was not refused for the version: %v\n%s", command[0], err, output)
			}
			if everythingIn(t, target) != before {
				t.Fatalf("chuhe %s changed the database", command[0])
			}
		}
	})
}

// everythingIn reads a database without the store, which would refuse it.
func everythingIn(t *testing.T, target string) (dump string) {
	if !strings.Contains(target, "://") {
		log, _ := os.ReadFile(target + "-wal") // absent or empty unless something was written
		return readFile(t, target) + string(log)
	}
	conn, err := pgx.Connect(t.Context(), target)
	must.Succeed(t, err)
	defer conn.Close(t.Context())
	must.Succeed(t, conn.QueryRow(t.Context(), `SELECT schema_to_xml('public', TRUE, FALSE, '')::text`).Scan(&dump))
	return dump
}
