package store_test

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func eventually(t *testing.T, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !condition(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func count(t *testing.T, db *store.DB, query string) (rows int) {
	t.Helper()
	must.Succeed(t, db.QueryRow(ctx, query).Scan(&rows))
	return rows
}

// openTogether opens all the targets at the same moment.
func openTogether(t *testing.T, targets ...string) []*store.DB {
	t.Helper()
	nodes, errs := make([]*store.DB, len(targets)), make([]error, len(targets))
	var starting sync.WaitGroup
	for i, target := range targets {
		starting.Go(func() {
			if nodes[i], errs[i] = store.Open(ctx, target, nil); errs[i] == nil {
				t.Cleanup(func() { nodes[i].Close() })
			}
		})
	}
	starting.Wait()
	must.Succeed(t, errors.Join(errs...))
	return nodes
}

// awaitHint repeats a hint, since those sent before the other listens are lost.
func awaitHint(t *testing.T, from, to *store.DB, version int64) {
	t.Helper()
	heard := make(chan struct{})
	hear := sync.OnceFunc(func() { close(heard) })
	to.OnGames(func(versions map[string]int64) {
		if versions["a-game"] == version {
			hear()
		}
	})
	eventually(t, "a hint arrives", func() bool {
		from.AnnounceGame("a-game", version)
		select {
		case <-heard:
			return true
		default:
			return false
		}
	})
}

func TestNodesStartTogetherAndHearEachOther(t *testing.T) {
	target := storetest.Postgres(t)
	nodes := openTogether(t, target, target)
	awaitHint(t, nodes[0], nodes[1], 7)
}

func TestNodesBehindPgBouncerStartTogetherAndHearEachOther(t *testing.T) {
	direct := storetest.Postgres(t)
	pooled := storetest.PgBouncer(t, direct)
	// More nodes wait for their turn to migrate than the pooler has sessions.
	nodes := openTogether(t, direct, pooled, pooled, pooled, pooled, pooled)
	awaitHint(t, nodes[1], nodes[2], 1)
	awaitHint(t, nodes[0], nodes[2], 2)
	awaitHint(t, nodes[2], nodes[0], 3)

	// This is what a crash of the server does.
	exec(t, nodes[0], `TRUNCATE notices RESTART IDENTITY`)
	awaitHint(t, nodes[1], nodes[2], 4)

	exec(t, nodes[0], `INSERT INTO notices (payload) SELECT 'stale' FROM generate_series(1, 1050)`)
	eventually(t, "old notices are deleted", func() bool {
		nodes[0].Announce("anything")
		return count(t, nodes[0], `SELECT count(*) FROM notices WHERE payload = 'stale'`) <= 1000
	})
}

func TestNothingIsLeftInPgBouncersSessions(t *testing.T) {
	pooled := storetest.PgBouncer(t, storetest.Postgres(t))
	nodes := openTogether(t, pooled, pooled)
	populate(t, nodes[0])
	must.Succeed(t, nodes[0].Arrive(ctx, store.Attendee{Game: "g", Node: "n"}))
	awaitHint(t, nodes[0], nodes[1], 1)

	conn, err := pgx.Connect(ctx, pooled)
	must.Succeed(t, err)
	defer conn.Close(ctx)
	for range 20 { // the pooler lends its sessions in turn
		var left string
		must.Succeed(t, conn.QueryRow(ctx, `SELECT concat_ws(' ',
			(SELECT string_agg(name, ' ') FROM pg_settings WHERE source = 'session' AND name ~ 'commit|timeout'),
			(SELECT string_agg(name, ' ') FROM pg_prepared_statements),
			(SELECT string_agg(channel, ' ') FROM pg_listening_channels() channel),
			(SELECT string_agg(locktype, ' ') FROM pg_locks WHERE pid = pg_backend_pid() AND locktype = 'advisory'))`,
			pgx.QueryExecModeExec).Scan(&left))
		if left != "" {
			t.Fatalf("a session was left with %s", left)
		}
	}
}

func TestBackupAndRestoreWorkThroughPgBouncer(t *testing.T) {
	source, file := storetest.PgBouncer(t, storetest.Postgres(t)), storetest.SQLite(t)
	target := storetest.PgBouncer(t, storetest.Postgres(t))
	verify := populate(t, storetest.Open(t, source))
	must.Succeed(t, store.Backup(ctx, source, file, nil))
	must.Succeed(t, store.Restore(ctx, file, target, nil))
	verify(storetest.Open(t, target))
}

func TestAPausedNodeDoesNotKeepALock(t *testing.T) {
	t.Parallel()
	target := storetest.Postgres(t)
	line := storetest.NewLine(t, target)
	paused, awake := storetest.Open(t, line.URL), storetest.Open(t, target)

	// One of its transactions has the lock, and the rest queue for it.
	const transactions = 12
	var stuck sync.WaitGroup
	defer stuck.Wait()
	pause, resume := context.WithCancel(ctx)
	defer resume()
	defer line.Thaw()
	for range transactions {
		stuck.Go(func() {
			paused.Write(pause, func(tx *store.Tx) error {
				err := tx.Lock(ctx, "lobby")
				if err == nil {
					<-pause.Done()
				}
				return err
			})
		})
	}
	eventually(t, "they queue", func() bool {
		return count(t, awake, `SELECT count(*) FROM pg_locks l JOIN pg_database d ON d.oid = l.database
			WHERE locktype = 'advisory' AND datname = current_database()`) > transactions/2
	})
	line.Freeze()
	must.Succeed(t, awake.Write(ctx, func(tx *store.Tx) error { return tx.Lock(ctx, "lobby") }))
}

func TestCallsToASilentServerFailAndStoreNothing(t *testing.T) {
	t.Parallel()
	line := storetest.NewLine(t, storetest.Postgres(t))
	db := storetest.Open(t, line.URL)
	calls := []func() error{
		func() error { return db.QueryRow(ctx, `SELECT 1`).Scan(new(int)) },
		func() error { return db.Arrive(ctx, store.Attendee{Game: "g", Node: "n"}) },
		func() error { return db.Tidy(ctx, epoch) },
		func() error {
			_, err := db.Exec(ctx, `INSERT INTO attendance (game_id, node_id, socket, user_id) VALUES ('g', 'n', 1, 0)`)
			return err
		},
	}
	for _, call := range calls {
		must.Succeed(t, call())
	}
	exec(t, db, `DELETE FROM attendance`)

	line.Freeze()
	var callers sync.WaitGroup
	for i := range 40 { // more than there are connections
		callers.Go(func() {
			if err := calls[i%len(calls)](); !errors.Is(err, store.ErrUnavailable) || !strings.Contains(err.Error(), "does not answer") {
				t.Errorf("call %d: %v", i, err)
			}
		})
	}
	callers.Wait()
	line.Thaw()
	eventually(t, "the server is used again", func() bool { return db.Tidy(ctx, epoch) == nil })
	if stored := count(t, db, `SELECT count(*) FROM attendance`); stored != 0 {
		t.Errorf("%d refused writes were stored", stored)
	}
}

func TestADatabaseThatIsNotUTF8IsRefused(t *testing.T) {
	backup := storetest.SQLite(t)
	storetest.Open(t, backup)
	for _, encoding := range []string{"LATIN1", "SQL_ASCII"} {
		target := storetest.Postgres(t)
		address, err := url.Parse(target)
		must.Succeed(t, err)
		name := address.Path[1:]
		storetest.Administer(t, "DROP DATABASE "+name)
		storetest.Administer(t, "CREATE DATABASE "+name+" ENCODING '"+encoding+"' LOCALE 'C' TEMPLATE template0")
		_, err = store.Open(ctx, target, nil)
		for _, err := range []error{err, store.Restore(ctx, backup, target, nil)} {
			if !strings.Contains(fmt.Sprint(err), "its encoding is "+encoding) {
				t.Errorf("%s: %v", encoding, err)
			}
		}
	}
}
