package store_test

import (
	"os"
	process "os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

const (
	doomedVariable = "CHUHE_TEST_DOOMED_COPY"
	killedStatus   = 9
)

// TestMain also serves as the program that dieDuring runs.
func TestMain(m *testing.M) {
	die := func(string, int64) { os.Exit(killedStatus) }
	switch os.Getenv(doomedVariable) {
	case "backup":
		panic(store.Backup(ctx, os.Args[1], os.Args[2], die))
	case "restore":
		panic(store.Restore(ctx, os.Args[1], os.Args[2], die))
	}
	m.Run()
}

// dieDuring runs a backup or a restore that ends after one table, without tidying up.
func dieDuring(t *testing.T, kind, source, target string) {
	t.Helper()
	command := process.Command(os.Args[0], source, target)
	command.Env = append(os.Environ(), doomedVariable+"="+kind)
	if output, _ := command.CombinedOutput(); command.ProcessState.ExitCode() != killedStatus {
		t.Fatalf("the %s did not get as far as a table: %s", kind, output)
	}
}

func wantNoDrafts(t *testing.T, folder string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	must.Succeed(t, err)
	for _, entry := range entries {
		if strings.Contains(entry.Name(), "chuhe-") {
			t.Errorf("%s was left behind", entry.Name())
		}
	}
}

func TestAKilledRestoreIsNotTakenForASite(t *testing.T) {
	source := storetest.SQLite(t)
	verify := populate(t, storetest.Open(t, source))
	test := func(t *testing.T, target string) {
		temporary := t.TempDir()
		t.Setenv("TMPDIR", temporary)
		dieDuring(t, "restore", source, target)
		_, err := store.Open(ctx, target, nil)
		wantError(t, err, store.ErrUnfinishedRestore)
		if store.Backup(ctx, target, storetest.SQLite(t), nil) == nil {
			t.Error("it was backed up")
		}

		must.Succeed(t, store.Restore(ctx, source, target, nil))
		verify(storetest.Open(t, target))
		wantNoDrafts(t, temporary)
		if store.IsFile(target) {
			wantNoDrafts(t, filepath.Dir(target))
		}
	}
	storetest.EachTarget(t, test)
	t.Run("empty file", func(t *testing.T) {
		target := storetest.SQLite(t)
		must.Succeed(t, os.WriteFile(target, nil, 0o600))
		test(t, target)
	})
}

func TestABackupClearsAwayOnlyAbandonedDrafts(t *testing.T) {
	source, folder := storetest.Postgres(t), t.TempDir()
	storetest.Open(t, source)
	dieDuring(t, "backup", source, filepath.Join(folder, "monday.db"))

	// The second of these runs while the first has its draft there.
	must.Succeed(t, store.Backup(ctx, source, filepath.Join(folder, "tuesday.db"), func(table string, _ int64) {
		if table == "users" {
			must.Succeed(t, store.Backup(ctx, source, filepath.Join(folder, "wednesday.db"), nil))
		}
	}))
	wantNoDrafts(t, folder)

	letter := filepath.Join(folder, ".chuhe-backup-1", "letter.txt")
	must.Succeed(t, os.Mkdir(filepath.Dir(letter), 0o700))
	must.Succeed(t, os.WriteFile(letter, nil, 0o600))
	must.Succeed(t, store.Backup(ctx, source, filepath.Join(folder, "thursday.db"), nil))
	_, err := os.Stat(letter)
	must.Succeed(t, err)
}

func TestTheLogOfADeletedDatabaseDoesNotSpoilARestore(t *testing.T) {
	source, other, target := storetest.SQLite(t), storetest.SQLite(t), storetest.SQLite(t)
	verify := populate(t, storetest.Open(t, source))
	addUser(t, storetest.Open(t, other), "Stranger")
	log, err := os.ReadFile(other + "-wal")
	must.Succeed(t, err)
	must.Succeed(t, os.WriteFile(target+"-wal", log, 0o600))

	must.Succeed(t, store.Restore(ctx, source, target, nil))
	verify(storetest.Open(t, target))
}
