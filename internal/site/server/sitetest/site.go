// Package sitetest runs the whole site for a test, and talks to it as a client.
package sitetest

import (
	"context"
	"log/slog"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/app"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/site"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
)

// Site is one running node.
type Site struct {
	*server.Server
	URL string

	// Stop shuts the node down before the test ends.
	Stop func()

	t     testing.TB
	ahead atomic.Int64
}

func quickOptions() server.Options { return server.Options{App: app.Options{CheapPasswords: true}} }

// New starts a site on an empty SQLite database.
func New(t testing.TB) *Site {
	t.Helper()
	return Start(t, storetest.SQLite(t), quickOptions())
}

// Each runs test on a site with each kind of database.
func Each(t *testing.T, test func(t *testing.T, site *Site)) {
	t.Helper()
	storetest.EachTarget(t, func(t *testing.T, target string) { test(t, Start(t, target, quickOptions())) })
}

// Start starts a node on a database, which other nodes may share or have used.
func Start(t testing.TB, target string, options server.Options) *Site {
	t.Helper()
	s := &Site{t: t}
	if options.App.Now == nil {
		options.App.Now = func() time.Time { return time.Now().Add(time.Duration(s.ahead.Load())) }
	}
	if options.App.Log == nil {
		options.App.Log = slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	}
	var err error
	if s.Server, err = site.New(storetest.Open(t, target), options); err != nil {
		t.Fatal(err)
	}
	if err := s.Server.Start(context.Background()); err != nil {
		t.Fatal(err)
	}
	web := httptest.NewServer(s.Server)
	s.URL = web.URL
	s.Stop = sync.OnceFunc(func() {
		web.Close()
		s.Server.Close()
	})
	t.Cleanup(s.Stop)
	return s
}

// Advance moves the site's clock on, as if it had been running all the while.
func (s *Site) Advance(d time.Duration) {
	s.t.Helper()
	// A sign of life from the new time comes first, or the jump would be an outage.
	_, err := s.DB.Exec(context.Background(), `INSERT INTO nodes (id, seen_at) VALUES ('test clock', ?)
		ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at`, s.Now().Add(d).UnixMilli())
	if err != nil {
		s.t.Fatal(err)
	}
	s.Sleep(d)
}

// Sleep moves the site's clock on, as if its computer had been asleep.
func (s *Site) Sleep(d time.Duration) { s.ahead.Add(int64(d)) }

// Visitor returns a client with no identity.
func (s *Site) Visitor() *Client { return NewClient(s.t, s.URL) }

// Guest returns a client who is a new guest.
func (s *Site) Guest() *Client {
	s.t.Helper()
	return s.Visitor().AsGuest()
}

// Eventually waits until the condition holds, and fails the test if it never does.
func Eventually(t testing.TB, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !condition(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// EachCluster runs test on two nodes of PostgreSQL, and on SQLite with one node as both.
func EachCluster(t *testing.T, test func(t *testing.T, nodes [2]*Site)) {
	t.Helper()
	storetest.EachTarget(t, func(t *testing.T, target string) {
		first := Start(t, target, quickOptions())
		nodes := [2]*Site{first, first}
		if first.DB.Postgres() {
			nodes[1] = Start(t, target, quickOptions())
		}
		test(t, nodes)
	})
}
