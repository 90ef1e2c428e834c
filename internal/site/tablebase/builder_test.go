package tablebase_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

var (
	ready    = tablebase.Status{State: tablebase.Ready}
	missing  = tablebase.Status{State: tablebase.Missing}
	building = tablebase.Status{State: tablebase.Building}
)

func failed(fault tablebase.Fault) tablebase.Status {
	return tablebase.Status{State: tablebase.Failed, Fault: fault}
}

func TestTheStandardSetIsBuiltWhenFirstWanted(t *testing.T) {
	n := newNode(t, storetest.SQLite(t), filepath.Join(t.TempDir(), "endgames"))
	if got := n.Want(ordered); got != missing {
		t.Errorf("a class outside the set is %+v", got)
	}
	n.catchUp()
	if _, err := os.Stat(n.dir); err == nil {
		t.Error("the folder was made before any table was wanted")
	}
	if _, err := n.Moves(gameAt(t, horseWins)); !errors.Is(err, tablebase.ErrNoTable) {
		t.Errorf("with no table: %v", err)
	}

	n.Want(horse)
	n.expectStatus(soldier, building)
	n.catchUp()
	n.expectFiles(standardFiles)
	n.expectStatus(horse, ready)
	moves, err := n.Moves(gameAt(t, horseWins))
	if err != nil || moves[0].Result != endgame.Loss || moves[0].Plies != 38 {
		t.Errorf("got %+v, %v; want a loss in 38 plies", moves, err)
	}
}

func TestOnlyTheStrongestLevelUsesAndWantsTables(t *testing.T) {
	n := newNode(t, storetest.SQLite(t), t.TempDir())
	searcher, err := n.NewSearcher()
	must.Succeed(t, err)
	mateAt := func(level int) int {
		result, err := searcher.Search(t.Context(), gameAt(t, horseWins), engine.Limits{Level: level, Nodes: 200})
		must.Succeed(t, err)
		return result.Lines[0].Score.Mate
	}
	mateAt(engine.MaxLevel - 1)
	n.expectStatus(horse, missing)
	mateAt(engine.MaxLevel)
	n.catchUp()
	for level, want := range map[int]int{0: -19, engine.MaxLevel: -19, engine.MaxLevel - 1: 0} {
		if got := mateAt(level); got != want {
			t.Errorf("level %d finds a mate in %d, want %d", level, got, want)
		}
	}
}

func TestEveryNodeEndsUpWithTheTables(t *testing.T) {
	storetest.EachTarget(t, func(t *testing.T, target string) {
		shared := t.TempDir()
		nodes := []*node{newNode(t, target, shared).start(), newNode(t, target, shared).start(), newNode(t, target, t.TempDir()).start()}
		nodes[0].Want(horse)
		must.Succeed(t, nodes[2].Order(t.Context(), unlogged{}, ordered))
		for _, n := range nodes {
			eventually(t, "the node has them all", func() bool { return n.Status(horse, soldier, ordered) == ready })
		}
		must.Succeed(t, nodes[1].Withdraw(t.Context(), unlogged{}, ordered))
		for _, n := range nodes {
			eventually(t, "the order's tables are gone", func() bool { return n.files() == standardFiles && n.Status(ordered) == missing })
		}
	})
}

func TestANodeGoesOnAfterAKill(t *testing.T) {
	target, dir := storetest.SQLite(t), t.TempDir()
	first := newNode(t, target, dir)
	first.Want(horse)
	first.catchUp()
	path := filepath.Join(dir, "KN-KA.egt")
	must.Succeed(t, os.Rename(path, path+".part"))

	second := newNode(t, target, dir)
	second.catchUp()
	second.expectFiles(standardFiles)
	if built := second.timesLogged("built an endgame table"); built != 1 {
		t.Errorf("%d tables were built again, want 1", built)
	}
}

// The folder's lock holds the build up, in the slot, for as long as the test likes.
func TestABuildGivesWayAndCanBeCancelled(t *testing.T) {
	n := newNode(t, storetest.SQLite(t), t.TempDir())
	lock := flock.New(filepath.Join(n.dir, "build.lock"))
	must.Succeed(t, lock.Lock())
	defer lock.Unlock()
	must.Succeed(t, n.Order(t.Context(), unlogged{}, ordered))
	ended := make(chan error)
	must.Succeed(t, n.cpu.Run(t.Context(), enginepool.Urgent, func() error {
		go func() { ended <- n.Loop().Task(t.Context()) }()
		for !n.cpu.Wanted(enginepool.Background) {
			time.Sleep(time.Millisecond)
		}
		return nil
	}))
	must.Succeed(t, n.cpu.Run(t.Context(), enginepool.Urgent, func() error { return nil }))
	n.expectStatus(ordered, building)

	must.Succeed(t, n.Withdraw(t.Context(), unlogged{}, ordered))
	must.Succeed(t, <-ended)
	n.expectStatus(ordered, missing)
}

func TestAWithdrawalSparesWhatOthersNeed(t *testing.T) {
	target, dir := storetest.SQLite(t), t.TempDir()
	n := newNode(t, target, dir)
	must.Succeed(t, n.Order(t.Context(), unlogged{}, ordered))
	n.catchUp()
	byCommand, err := endgame.Open(dir, nil)
	must.Succeed(t, err)
	build := func(class material.Class) {
		must.Succeed(t, byCommand.Refresh())
		must.Succeed(t, byCommand.Build(t.Context(), byCommand.Plan(class), endgame.Crew{Threads: 1}, nil))
	}
	build(material.MustParse("KP-KAB"))
	must.Succeed(t, n.Withdraw(t.Context(), unlogged{}, ordered))
	n.catchUp()
	n.expectFiles("KP-K KP-KA KP-KAB KP-KB")

	build(ordered)
	later := time.Now().Add(time.Hour)
	must.Succeed(t, os.Chtimes(filepath.Join(dir, "KP-KAA.egt"), later, later))
	restarted := newNode(t, target, dir)
	restarted.catchUp()
	restarted.expectStatus(ordered, ready)
}

func TestADamagedFileIsNamedAndRebuiltButNotForEver(t *testing.T) {
	n := newNode(t, storetest.SQLite(t), t.TempDir())
	n.Want(horse)
	n.catchUp()
	path := n.damage(horse)
	n.catchUp()
	n.expectStatus(horse, ready)
	if n.timesLogged(path) != 1 {
		t.Errorf("the log does not name the file once:\n%s", &n.log)
	}
	for range 2 {
		n.damage(horse)
		n.catchUp()
	}
	n.expectStatus(horse, failed(tablebase.DamagedAgain))
	if _, err := n.Probe(gameAt(t, horseWins)); !errors.Is(err, tablebase.ErrNoTable) {
		t.Errorf("the damaged table was believed: %v", err)
	}
}

func TestAFaultIsReportedOnceAndWaitsForAnOrganiser(t *testing.T) {
	obstacle := filepath.Join(t.TempDir(), "a file")
	must.Succeed(t, os.WriteFile(obstacle, nil, 0o644))
	n := newNode(t, storetest.SQLite(t), filepath.Join(obstacle, "endgames"))
	free := int64(1 << 40)
	n.SetFreeSpace(func() int64 { return free })
	n.Want(horse)
	n.catchUp()
	must.Succeed(t, os.Remove(obstacle))
	n.catchUp()
	n.expectStatus(horse, failed(tablebase.BadFolder))
	if n.timesLogged("cannot be built") != 1 {
		t.Errorf("the log:\n%s", &n.log)
	}

	free = 1 << 20
	must.Succeed(t, n.OrderStandard(t.Context(), unlogged{}))
	n.catchUp()
	n.expectStatus(horse, failed(tablebase.DiskFull))
	if failure, ok := errors.AsType[*tablebase.Failure](n.Order(t.Context(), unlogged{}, ordered)); !ok || failure.Fault != tablebase.DiskFull {
		t.Errorf("an order for a full disk: %v", failure)
	}

	free = 1 << 40
	must.Succeed(t, n.OrderStandard(t.Context(), unlogged{}))
	n.catchUp()
	n.expectFiles(standardFiles)
}
