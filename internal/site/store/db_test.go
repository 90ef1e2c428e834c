package store_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

var (
	ctx   = context.Background()
	epoch = time.UnixMilli(1e12).UTC()
)

func wantError(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got error %v, want %v", got, want)
	}
}

func exec(t *testing.T, db *store.DB, query string, args ...any) {
	t.Helper()
	_, err := db.Exec(ctx, query, args...)
	must.Succeed(t, err)
}

func TestAFailedWriteTakesOnlyItselfBack(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		exec(t, db, `CREATE TABLE numbers (n BIGINT PRIMARY KEY)`)
		var writers sync.WaitGroup
		var want []int64
		for n := range int64(60) {
			if n%4 == 0 {
				want = append(want, n)
			}
			writers.Go(func() {
				committed := false
				err := db.Write(ctx, func(tx *store.Tx) error {
					tx.AfterCommit(func() { committed = true })
					const insert = `INSERT INTO numbers VALUES (?)`
					_, err := tx.Exec(ctx, insert, n)
					switch n % 4 {
					case 1:
						return errors.New("refused")
					case 2:
						panic("a bug")
					case 3:
						_, err = tx.Exec(ctx, insert, n)
					}
					return err
				})
				if (err == nil) != (n%4 == 0) || committed != (err == nil) || errors.Is(err, store.ErrDuplicate) != (n%4 == 3) {
					t.Errorf("write %d: committed %v with error %v", n, committed, err)
				}
			})
		}
		writers.Wait()
		got, err := store.All(ctx, db, store.Column[int64], `SELECT n FROM numbers ORDER BY n`)
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("stored %v, %v; want %v", got, err, want)
		}
	})
}

func TestALockMakesReadThenWriteSafe(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		exec(t, db, `CREATE TABLE numbers (n BIGINT PRIMARY KEY)`)
		var writers sync.WaitGroup
		for range 20 {
			writers.Go(func() {
				err := db.Write(ctx, func(tx *store.Tx) error {
					var next int64
					err := errors.Join(tx.Lock(ctx, "numbers"), tx.QueryRow(ctx, `SELECT count(*) FROM numbers`).Scan(&next))
					_, insertErr := tx.Exec(ctx, `INSERT INTO numbers VALUES (?)`, next)
					return errors.Join(err, insertErr)
				})
				if err != nil {
					t.Error(err)
				}
			})
		}
		writers.Wait()

		condition, list := store.In(db, "n", []int64{3, 19, 20})
		got, err := store.All(ctx, db, store.Column[string], `SELECT '?' || n FROM numbers WHERE `+condition+` AND n > ? ORDER BY n`, list, 0)
		if err != nil || !slices.Equal(got, []string{"?3", "?19"}) {
			t.Errorf("read %v, %v", got, err)
		}
	})
}

func TestAWriteThatIsGivenUpWhileItWaitsIsNotStored(t *testing.T) {
	db := storetest.Open(t, storetest.SQLite(t))
	exec(t, db, `CREATE TABLE numbers (n BIGINT PRIMARY KEY)`)
	abandoned, giveUp := context.WithCancel(ctx)
	var writers sync.WaitGroup
	db.BetweenWrites(func() {
		for n := range 20 {
			writers.Go(func() {
				if _, err := db.Exec(abandoned, `INSERT INTO numbers VALUES (?)`, n); !errors.Is(err, context.Canceled) {
					t.Errorf("write %d: %v", n, err)
				}
			})
		}
		giveUp()
	})
	writers.Wait()
	if stored := count(t, db, `SELECT count(*) FROM numbers`); stored != 0 {
		t.Errorf("%d were stored", stored)
	}
}

func TestAFullDatabaseRefusesWritesUntilThereIsRoom(t *testing.T) {
	db := storetest.Open(t, storetest.SQLite(t))
	exec(t, db, `CREATE TABLE notes (text TEXT)`)
	exec(t, db, `PRAGMA max_page_count = 1`) // that is, as many as there are
	const insert = `INSERT INTO notes VALUES (?)`
	err := db.Write(ctx, func(tx *store.Tx) error {
		tx.Exec(ctx, insert, strings.Repeat("x", 1<<20))
		tx.Exec(ctx, insert, "written by a caller who ignores errors")
		return nil
	})
	wantError(t, err, store.ErrUnavailable)

	exec(t, db, `PRAGMA max_page_count = 1000000`)
	exec(t, db, insert, "later")
	if got, err := store.All(ctx, db, store.Column[string], `SELECT text FROM notes`); !slices.Equal(got, []string{"later"}) {
		t.Errorf("stored %q, %v", got, err)
	}
}

func TestANewerDatabaseIsRefusedUntouched(t *testing.T) {
	storetest.EachTarget(t, func(t *testing.T, target string) {
		db, err := store.Open(ctx, target, nil)
		must.Succeed(t, err)
		exec(t, db, `INSERT INTO schema_versions (version_id, is_applied) VALUES (111111, TRUE)`)
		must.Succeed(t, db.Close())
		before, _ := os.ReadFile(target)

		_, err = store.Open(ctx, target, nil)
		wantError(t, err, store.ErrNewer)
		wantError(t, store.Restore(ctx, target, storetest.SQLite(t), nil), store.ErrNewer)
		if after, _ := os.ReadFile(target); !bytes.Equal(before, after) {
			t.Error("the file changed")
		}
	})
}

func TestOpenNamesWhatIsWrong(t *testing.T) {
	folder := t.TempDir()
	letter := filepath.Join(folder, "letter.txt")
	must.Succeed(t, os.WriteFile(letter, bytes.Repeat([]byte("not a database\n"), 50), 0o600))
	for target, want := range map[string]string{
		folder:                           "is a folder",
		letter:                           "not a Chuhe database",
		"mysql://user:secret@localhost/": "a file name or a postgres:// URL",
	} {
		_, err := store.Open(ctx, target, nil)
		if text := fmt.Sprint(err); !strings.Contains(text, want) || strings.Contains(text, "secret") {
			t.Errorf("%s: got %v, want %q and no password", target, err, want)
		}
	}
}

func TestAFileNameIsNotReadAsAURL(t *testing.T) {
	path := filepath.Join(t.TempDir(), "棋 club #1", "100%25.db")
	db, err := store.Open(ctx, path, nil)
	must.Succeed(t, err)
	must.Succeed(t, db.Close())
	if info, err := os.Stat(path); err != nil || info.Size() == 0 {
		t.Errorf("the database is not at %s: %v", path, err)
	}
}

func TestAConnectionStringIsNeitherAFileNorShown(t *testing.T) {
	source := storetest.SQLite(t)
	storetest.Open(t, source)
	t.Chdir(t.TempDir())
	for _, target := range []string{
		"host=127.0.0.1 port=1 user=chuhe password=secret",
		"password = 'secret' dbname=chuhe",
		"Server=127.0.0.1;Password=secret",
		"chuhe:secret@127.0.0.1/chuhe",
		"postgres:/chuhe:secret@127.0.0.1/chuhe",
		" postgres://chuhe:secret@127.0.0.1/chuhe",
		"jdbc:postgresql://chuhe:secret@127.0.0.1/chuhe",
		"postgres://localhost:1/secret@127.0.0.1/chuhe",
		"postgres://localhost:1#secret@127.0.0.1/chuhe",
		"postgres://localhost:1?secret@127.0.0.1/chuhe",
		"postgres://localhost:my/secret@127.0.0.1/chuhe",
		"postgres://chuhe:secret%@127.0.0.1:1/chuhe",
		"postgres://127.0.0.1:1/chuhe?password=secret&sslmode=wrong",
	} {
		_, err := store.Open(ctx, target, nil)
		for _, err := range []error{
			err,
			store.Backup(ctx, target, "backup.db", nil), store.Backup(ctx, source, target, nil),
			store.Restore(ctx, target, "restored.db", nil), store.Restore(ctx, source, target, nil),
		} {
			if err == nil || strings.Contains(err.Error(), "secret") {
				t.Errorf("%s: %v", target, err)
			}
		}
	}
	if made, _ := os.ReadDir("."); len(made) != 0 {
		t.Errorf("%v was made", made)
	}
	for _, name := range []string{"year=2026.db", "/srv/user=ada/chuhe.db", `C:\Users\ada@club\chuhe.db`, "postgres.db", "18:30.db"} {
		if !store.IsFile(name) {
			t.Errorf("%s is not taken for a file", name)
		}
	}
}

func TestANewFileIsOpenedByManyAtOnce(t *testing.T) {
	for range 5 {
		file := storetest.SQLite(t)
		db := openTogether(t, file, file, file, file)[0]
		if twice := count(t, db, `SELECT count(*) - count(DISTINCT version_id) FROM schema_versions`); twice != 0 {
			t.Errorf("%d migrations were applied twice", twice)
		}
	}
}

func TestSQLiteFlushesTheDrivesCache(t *testing.T) {
	must.Succeed(t, storetest.Open(t, storetest.SQLite(t)).Write(ctx, func(tx *store.Tx) error {
		for pragma, want := range map[string]int{"fullfsync": 1, "synchronous": 2} {
			var got int
			if err := tx.QueryRow(ctx, "PRAGMA "+pragma).Scan(&got); err != nil || got != want {
				t.Errorf("%s is %d, %v; want %d", pragma, got, err, want)
			}
		}
		return nil
	}))
}
