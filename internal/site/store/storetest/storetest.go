// Package storetest gives tests empty databases of both kinds.
package storetest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// postgresVariable holds the URL of a PostgreSQL user who may create databases.
const postgresVariable = "CHUHE_TEST_POSTGRES"

// pooledVariable, if set, puts a PgBouncer before every test's PostgreSQL database.
const pooledVariable = "CHUHE_TEST_PGBOUNCER"

// Each runs test once on SQLite and once on PostgreSQL, on an empty database.
func Each(t *testing.T, test func(t *testing.T, db *store.DB)) {
	t.Helper()
	EachTarget(t, func(t *testing.T, target string) { test(t, Open(t, target)) })
}

// EachTarget is Each for tests that open the database themselves.
func EachTarget(t *testing.T, test func(t *testing.T, target string)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// Open opens a database until the test ends.
func Open(t testing.TB, target string) *store.DB {
	t.Helper()
	if _, err := os.Stat(target); err != nil && !strings.Contains(target, "://") {
		copyMigratedFile(t, target)
	}
	db, err := store.Open(context.Background(), target, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := db.Close(); err != nil {
			t.Errorf("close the database: %v", err)
		}
	})
	return db
}

// migratedFile is an empty SQLite database. Copying it is much quicker than
// migrating, above all under the race detector.
var migratedFile = sync.OnceValues(func() ([]byte, error) {
	folder, err := os.MkdirTemp("", "chuhe-test-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "empty.db")
	db, err := store.Open(context.Background(), path, nil)
	if err != nil {
		return nil, err
	}
	if err := db.Close(); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
})

func copyMigratedFile(t testing.TB, path string) {
	t.Helper()
	content, err := migratedFile()
	if err == nil {
		err = os.WriteFile(path, content, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// SQLite returns the name of a file that does not exist yet.
func SQLite(t testing.TB) string {
	return filepath.Join(t.TempDir(), "chuhe.db")
}

// Postgres returns the URL of a new database that is dropped when the test
// ends. It skips the test when there is no server.
func Postgres(t testing.TB) string {
	t.Helper()
	server := os.Getenv(postgresVariable)
	if server == "" {
		t.Skipf("%s is not set; run the test through scripts/with-postgres", postgresVariable)
	}
	address, err := url.Parse(server)
	if err != nil {
		t.Fatalf("%s: %v", postgresVariable, err)
	}
	name := "chuhe_test_" + strings.ToLower(rand.Text())
	Administer(t, "CREATE DATABASE "+name)
	t.Cleanup(func() { Administer(t, "DROP DATABASE "+name+" WITH (FORCE)") })
	address.Path = "/" + name
	if os.Getenv(pooledVariable) != "" {
		return PgBouncer(t, address.String())
	}
	return address.String()
}

// Administer runs a statement on the test server, outside any test's database.
func Administer(t testing.TB, statement string) {
	t.Helper()
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, os.Getenv(postgresVariable))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, statement); err != nil {
		t.Fatalf("%s: %v", statement, err)
	}
}
