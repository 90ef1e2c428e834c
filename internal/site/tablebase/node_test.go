package tablebase_test

import (
	"bytes"
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// The tests' standard set is horse and soldier, and leads to KN-K too.
var (
	horse   = material.MustParse("KN-KA")
	soldier = material.MustParse("KP-K")
	ordered = material.MustParse("KP-KAA")
)

const (
	horseWins     = "4k4/4a4/9/9/9/9/9/9/9/N2K5 b"
	standardFiles = "KN-K KN-KA KP-K"
)

type unlogged struct{}

func (unlogged) LogTables(context.Context, *store.Tx, string, string) error { return nil }

type node struct {
	*tablebase.Service
	t      *testing.T
	dir    string
	db     *store.DB
	cpu    *enginepool.Pool
	runner *jobs.Runner

	damages int64

	mu  sync.Mutex
	log bytes.Buffer
}

func newNode(t *testing.T, target, dir string) *node {
	n := &node{t: t, dir: dir, db: storetest.Open(t, target), cpu: enginepool.New(1)}
	log := slog.New(slog.NewTextHandler(n, nil))
	n.Service = tablebase.New(n.db, n.cpu, log, tablebase.Options{Dir: dir, Standard: []material.Class{horse, soldier}})
	n.SetFreeSpace(func() int64 { return 1 << 40 })
	n.runner = jobs.NewRunner(n.db, log)
	t.Cleanup(n.runner.Close)
	return n
}

func (n *node) start() *node {
	loop := n.Loop()
	loop.Every = 20 * time.Millisecond // announcements do not pass between handles of one SQLite file
	n.runner.Repeat(loop)
	return n
}

// catchUp does all that the loop has to do, on a node that is not started.
func (n *node) catchUp() {
	n.t.Helper()
	must.Succeed(n.t, n.Loop().Task(n.t.Context()))
}

func (n *node) Write(line []byte) (int, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.log.Write(line)
}

func (n *node) timesLogged(text string) int {
	n.mu.Lock()
	defer n.mu.Unlock()
	return strings.Count(n.log.String(), text)
}

func (n *node) files() string {
	paths, _ := filepath.Glob(filepath.Join(n.dir, "*.egt"))
	for i, path := range paths {
		paths[i] = strings.TrimSuffix(filepath.Base(path), ".egt")
	}
	return strings.Join(paths, " ")
}

func (n *node) expectFiles(want string) {
	n.t.Helper()
	if got := n.files(); got != want {
		n.t.Fatalf("the folder has %q, want %q", got, want)
	}
}

func (n *node) expectStatus(class material.Class, want tablebase.Status) {
	n.t.Helper()
	if got := n.Status(class); got != want {
		n.t.Fatalf("%s is %+v, want %+v", class, got, want)
	}
}

// damage changes the last byte of a class's file, and returns its path.
func (n *node) damage(class material.Class) string {
	n.t.Helper()
	path := filepath.Join(n.dir, class.String()+".egt")
	content, err := os.ReadFile(path)
	must.Succeed(n.t, err)
	content[len(content)-1]++
	must.Succeed(n.t, os.WriteFile(path+".new", content, 0o644))
	// Files that are written within a few milliseconds may otherwise have the same time.
	n.damages++
	must.Succeed(n.t, os.Chtimes(path+".new", time.Time{}, time.Unix(n.damages, 0)))
	must.Succeed(n.t, os.Rename(path+".new", path))
	return path
}

func eventually(t *testing.T, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !condition(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func gameAt(t *testing.T, fen string) *xiangqi.Game {
	t.Helper()
	game, err := xiangqi.ParseGame(fen, xiangqi.Rules{})
	must.Succeed(t, err)
	return game
}
