package operations

import (
	"errors"
	"flag"
	"io"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/load"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

var kills = flag.Int("kills", 5, "how often the test of kills under load kills a node, on each kind of database")

func TestKillsUnderLoadLoseNoMoveAndRateNoGameTwice(t *testing.T) {
	test := func(t *testing.T, target string) {
		config := load.Config{
			Program: program, Database: target, Nodes: 1, Log: io.Discard,
			Games: 8, Rated: true, Plies: 6, Rate: 400, Kills: *kills,
			Pages: store.IsFile(target), // one database is enough, since pages make these short games slow
		}
		if *kills > 5 {
			// A long run can afford more players, whose moves then share commits.
			config.Games, config.Plies, config.Rate = 50, 20, 2000
		}
		if !store.IsFile(target) {
			config.Nodes = 2
		}
		report, err := load.Run(t.Context(), config)
		must.Succeed(t, err)
		report.Print(t.Output())
		must.Succeed(t, errors.Join(report.Faults...))
		if report.Acknowledged < 2*config.Games*config.Kills || report.Finished == 0 {
			t.Errorf("only %d moves and %d results were checked", report.Acknowledged, report.Finished)
		}
		if config.Pages && report.NewsRead == 0 {
			t.Error("no page heard of an event")
		}
	}
	storetest.EachTarget(t, test)
	t.Run("pgbouncer", func(t *testing.T) { test(t, storetest.PgBouncer(t, storetest.Postgres(t))) })
}

func TestKillsDuringAnEventPairNobodyTwiceAndLeaveTheStandingsRight(t *testing.T) {
	test := func(t *testing.T, format load.Format, target string, nodes, games int) {
		report, err := load.Run(t.Context(), load.Config{
			Program: program, Database: target, Nodes: nodes, Log: io.Discard,
			Event: format, Games: 6, Spectators: 2, Plies: 6, Rate: 400, Kills: 2,
		})
		must.Succeed(t, err)
		report.Print(t.Output())
		must.Succeed(t, errors.Join(report.Faults...))
		if report.Recounted != 12 || report.Finished < games || report.Shown == 0 {
			t.Errorf("only %d players, %d results and %d updates of the page were seen", report.Recounted, report.Finished, report.Shown)
		}
	}
	t.Run("arena on sqlite", func(t *testing.T) { test(t, load.Arena, storetest.SQLite(t), 1, 6) })
	t.Run("swiss on postgres", func(t *testing.T) { test(t, load.Swiss, storetest.Postgres(t), 2, 12) })
}

func TestTheComputerRepliesAfterAKill(t *testing.T) {
	node := startNode(t, "--db", storetest.SQLite(t))
	guest := newGuest(t, node)
	path := "/games/" + guest.Post("/games", object{"opponent": "computer", "side": "red", "level": 7}).Game().ID
	guest.Post(path+"/moves", object{"ply": 0, "move": "h2e2"}).OK()
	node.Kill()
	must.Succeed(t, node.Restart())
	guest.Dial(path + "/socket").AwaitPly(2)
}

func TestATimedGameOutlivesOneOfTwoNodes(t *testing.T) {
	target := storetest.Postgres(t)
	doomed, survivor := startNode(t, "--db", target), startNode(t, "--db", target)
	red, black := newGuest(t, doomed), newGuest(t, survivor)
	path := sitetest.StartGame(red, black, object{"clock": object{"initial": 600, "increment": 5}})
	sockets := [2]*sitetest.Socket{red.Dial(path + "/socket"), black.Dial(path + "/socket")}

	// Only the survivor is left to end this one on time.
	hurried := sitetest.StartGame(red, black, object{"clock": object{"initial": 1}})
	sitetest.Play(hurried, red, black.At(doomed.URL), "h2e2 h9g7")

	type presence struct{ Red bool }
	sitetest.Await(sockets[1], "presence", func(p presence) bool { return p.Red })
	for ply, move := range strings.Fields("h2e2 h7i7 e2e6 a9a8 b2b4 a8a7 b4e4") {
		if ply == 4 {
			doomed.Kill()
			sitetest.Await(sockets[1], "presence", func(p presence) bool { return !p.Red })
			sockets[0] = red.At(survivor.URL).Dial(path + "/socket")
			sockets[0].AwaitPly(ply)
		}
		sockets[ply%2].Send(object{"type": "move", "ply": ply, "move": move})
		sockets[0].AwaitPly(ply + 1)
		sockets[1].AwaitPly(ply + 1)
	}
	if end := black.Get(path).Game(); end.Result != "1-0" || end.Reason != "checkmate" {
		t.Errorf("the game ended as %+v", end.GameProgress)
	}
	if end := black.Dial(hurried + "/socket").AwaitEnd().State; end.Result != "0-1" || end.Reason != "timeout" {
		t.Errorf("the hurried game ended as %+v", end.GameProgress)
	}
}

func TestAnotherNodeFinishesTheJobsOfOneThatWasKilled(t *testing.T) {
	const record = "1. h2e2 h9g7 2. h0g2 i9h9 3. i0h0 g6g5 4. h0h6 b9c7\n"
	storetest.EachTarget(t, func(t *testing.T, target string) {
		doomed := startNode(t, "--db", target, "--engine-threads", "1")
		host := newGuest(t, doomed)
		host.Post("/library/imports", []byte(record)).OK()
		var review struct {
			ID, Status string
			Judged     int
		}
		host.Post("/reviews", object{"library": 1}).Into(&review)
		host.Post("/puzzles/mining", object{"running": true}).OK()
		doomed.Kill()

		// This stands in for waiting until the dead node's leases run out.
		_, err := storetest.Open(t, target).Exec(t.Context(), `UPDATE jobs SET free_at = 0`)
		must.Succeed(t, err)
		host = host.At(startNode(t, "--db", target).URL)
		var mining struct {
			Running bool
			Games   int
		}
		sitetest.Eventually(t, "the review and the mining end", func() bool {
			host.Get("/reviews/" + review.ID).Into(&review)
			host.Get("/puzzles/mining").Into(&mining)
			return review.Status != "pending" && !mining.Running
		})
		if review.Status != "done" || review.Judged != 8 || mining.Games != 1 {
			t.Errorf("the review is %+v and the mining %+v", review, mining)
		}
	})
}
