package libraryapi_test

import (
	"net/url"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/app"
	"github.com/chuhe-xiangqi/chuhe/internal/site/puzzle"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/exerciseapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/libraryapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// A calendar is a site whose clock stands at the time that a test sets.
type calendar struct {
	*sitetest.Site
	t      *testing.T
	target string
	now    atomic.Int64
}

// The subtests share a site, because filling one with puzzles takes longer than they do.
func TestPuzzlesThroughTheDays(t *testing.T) {
	storetest.EachTarget(t, func(t *testing.T, target string) {
		c := &calendar{t: t, target: target}
		c.set("2031-03-01T12:00:00Z")
		c.Site = c.startNode()
		t.Run("daily", c.testDaily)
		t.Run("streak", c.testStreak)
		t.Run("travel", c.testTravel)
		t.Run("signing in", c.testSigningIn)
		t.Run("missed", c.testMissed)
	})
}

func (c *calendar) startNode() *sitetest.Site {
	now := func() time.Time { return time.Unix(c.now.Load(), 0) }
	return sitetest.Start(c.t, c.target, server.Options{App: app.Options{Now: now}, NoRateLimits: true})
}

func (c *calendar) set(text string) {
	moment, err := time.Parse(time.RFC3339, text)
	must.Succeed(c.t, err)
	c.now.Store(moment.Unix())
}

func (c *calendar) guest(t *testing.T) (client *sitetest.Client, id int64) {
	client = sitetest.NewClient(t, c.URL).AsGuest()
	user, err := c.DB.Authenticate(t.Context(), client.Token, c.Now())
	must.Succeed(t, err)
	return client, user.ID
}

func inZone(zone string) string { return "?zone=" + url.QueryEscape(zone) }

func look(client *sitetest.Client, path string) (view libraryapi.PuzzleView) {
	client.Get(path).Into(&view)
	return view
}

func (c *calendar) solve(client *sitetest.Client, id, zone string) libraryapi.PuzzleView {
	entry, err := c.Puzzles.Find(c.t.Context(), id)
	must.Succeed(c.t, err)
	var own []string
	for ply := 0; ply < len(entry.Solution); ply += 2 {
		own = append(own, entry.Solution[ply].String())
	}
	return send(client, "/puzzles/"+id+"/moves"+inZone(zone), own...)
}

func (c *calendar) solveAny(client *sitetest.Client, zone string) libraryapi.PuzzleStreak {
	return c.solve(client, look(client, "/puzzles/next").ID, zone).Player.Streak
}

func (c *calendar) testDaily(t *testing.T) {
	const tokyo, hawaii = "Asia/Tokyo", "Pacific/Honolulu"
	daily := func(client *sitetest.Client, zone string) libraryapi.PuzzleView {
		return look(client, "/puzzles/daily"+inZone(zone))
	}
	solver, _ := c.guest(t)
	c.set("2031-03-02T00:00:00+09:00")
	sunday, saturday := daily(solver, tokyo), daily(solver, hawaii)
	if !sunday.Daily || sunday.ID == saturday.ID || sunday.Rating < 950 || sunday.Rating > 1300 || sunday.Player.DailyDone {
		t.Errorf("Sunday's is %+v, and Saturday's %s", sunday, saturday.ID)
	}
	if late := c.solve(solver, saturday.ID, tokyo); late.Daily || late.Player.DailyDone {
		t.Errorf("yesterday's passes for today's: %+v", late)
	}
	if solved := c.solve(solver, sunday.ID, tokyo); !solved.Daily || !solved.Player.DailyDone {
		t.Errorf("solved it is %+v", solved)
	}
	quitter, _ := c.guest(t)
	if got := send(quitter, "/puzzles/"+sunday.ID+"/solution"+inZone(tokyo)).Player; !got.DailyDone || got.Streak.Current != 0 {
		t.Errorf("after giving up the record is %+v", got)
	}

	// Neither new ratings nor another node change it, for as long as it is Sunday anywhere.
	_, err := c.DB.Exec(t.Context(), `UPDATE puzzles SET rating = 2500 WHERE id = ?`, sunday.ID)
	must.Succeed(t, err)
	c.set("2031-03-02T23:59:59-10:00")
	node := c.Site
	if c.DB.Postgres() {
		node = c.startNode()
	}
	if got := daily(node.Visitor(), hawaii); got.ID != sunday.ID {
		t.Errorf("Sunday's was %s, and is %s", sunday.ID, got.ID)
	}
	if monday := daily(solver, tokyo); monday.ID == sunday.ID || monday.ID == saturday.ID || monday.Player.DailyDone {
		t.Errorf("Monday's is %+v", monday)
	}
	if got := solver.Get("/puzzles/daily" + inZone("Asia/Atlantis")); got.Status != 422 {
		t.Errorf("a zone that does not exist gives %d", got.Status)
	}
}

func (c *calendar) testStreak(t *testing.T) {
	const zone = "America/New_York" // whose clocks go forward on 9 March
	solver, _ := c.guest(t)
	for _, step := range []struct {
		at            string
		solves        bool
		current, best int
	}{
		{"2031-03-07T00:01:00-05:00", true, 1, 1},
		{"2031-03-07T23:59:00-05:00", true, 1, 1},
		{"2031-03-08T00:01:00-05:00", true, 2, 2},
		{"2031-03-09T23:59:00-04:00", false, 2, 2},
		{"2031-03-09T23:59:30-04:00", true, 3, 3},
		{"2031-03-11T00:00:00-04:00", false, 0, 3},
		{"2031-03-11T00:01:00-04:00", true, 1, 3},
	} {
		c.set(step.at)
		if step.solves {
			c.solveAny(solver, zone)
		}
		want := libraryapi.PuzzleStreak{Current: step.current, Best: step.best, SolvedToday: step.solves}
		if got := look(solver, "/puzzles/next"+inZone(zone)).Player.Streak; got != want {
			t.Errorf("at %s the streak is %+v, want %+v", step.at, got, want)
		}
	}
}

func (c *calendar) testTravel(t *testing.T) {
	traveller, _ := c.guest(t)
	c.set("2031-03-12T22:00:00-07:00")
	c.solveAny(traveller, "America/Los_Angeles")
	c.set("2031-03-14T08:00:00+11:00")
	if got := c.solveAny(traveller, "Australia/Sydney"); got.Current != 3 {
		t.Errorf("after a flight that skips a date the streak is %+v", got)
	}
	c.set("2031-03-13T22:00:00-10:00")
	if got := c.solveAny(traveller, "Pacific/Honolulu"); got.Current != 3 || !got.SolvedToday {
		t.Errorf("after a flight back into yesterday the streak is %+v", got)
	}
}

func (c *calendar) testSigningIn(t *testing.T) {
	guest, guestID := c.guest(t)
	member, memberID := c.guest(t)
	for _, day := range []struct {
		date    string
		solvers []*sitetest.Client
	}{{"15", []*sitetest.Client{member}}, {"16", []*sitetest.Client{guest}}, {"17", []*sitetest.Client{guest, member}}} {
		c.set("2031-03-" + day.date + "T12:00:00Z")
		for _, solver := range day.solvers {
			c.solveAny(solver, "UTC")
		}
	}
	send(guest, "/puzzles/"+look(guest, "/puzzles/daily"+inZone("UTC")).ID+"/solution"+inZone("UTC"))

	must.Succeed(t, c.DB.Write(t.Context(), func(tx *store.Tx) error { return tx.MergeUser(t.Context(), guestID, memberID) }))
	got := look(member, "/puzzles/next"+inZone("UTC")).Player
	if got.Streak != (libraryapi.PuzzleStreak{Current: 3, Best: 3, SolvedToday: true}) || !got.DailyDone || got.Missed != 1 {
		t.Errorf("the member's record is %+v", got)
	}
	var export exerciseapi.ProgressExport
	member.Get("/account/progress").Into(&export)
	lastDay := exerciseapi.ExportedPuzzleDay{Date: "2031-03-17", Solved: true, DailyDone: true}
	if kept := export.Puzzles; kept.Rating != got.Rating || len(kept.Tries) != got.Tried || len(kept.Days) != 3 || kept.Days[2] != lastDay {
		t.Errorf("the member's export is %+v", kept)
	}

	must.Succeed(t, c.DB.Write(t.Context(), func(tx *store.Tx) error { return puzzle.EraseUser(t.Context(), tx, memberID) }))
	if got := look(member, "/puzzles/next"+inZone("UTC")).Player; got.Streak.Best != 0 || got.DailyDone {
		t.Errorf("once erased the record is %+v", got)
	}
}

func (c *calendar) testMissed(t *testing.T) {
	path, right, wrong := twoMover(t)
	solver, _ := c.guest(t)
	c.set("2031-03-18T12:00:00Z")
	failed := send(solver, path+"/moves", wrong)
	expect := func(when string, view libraryapi.PuzzleView, missed, due int) {
		t.Helper()
		if got := view.Player; got.Missed != missed || got.MissedDue != due || got.Rating != failed.Player.Rating {
			t.Errorf("%s the record is %+v, want %d missed and %d due", when, got, missed, due)
		}
	}
	expect("after a slip", failed, 1, 0)
	expect("after a solve with the answer fresh in mind", send(solver, path+"/moves", right...), 1, 0)
	if next := look(solver, "/puzzles/next?missed=true"); next.Missed {
		t.Error("it has come back at once")
	}

	c.set("2031-03-18T12:10:00Z")
	back := look(solver, "/puzzles/next?missed=true")
	if back.ID != failed.ID || !back.Missed {
		t.Errorf("ten minutes later the puzzle is %+v", back)
	}
	expect("ten minutes later", back, 1, 1)
	expect("after a hint", send(solver, path+"/hint"), 1, 0)

	c.set("2031-03-18T12:30:00Z")
	var slow libraryapi.PuzzleView
	solver.Post(path+"/moves", sitetest.Object{"moves": right, "flawed": true}).Into(&slow)
	expect("after a solve long after that hint", slow, 1, 0)

	c.set("2031-03-18T12:40:00Z")
	clean := send(solver, path+"/moves", right...)
	expect("after a clean solve", clean, 0, 0)
	if clean.Missed || clean.Rating != failed.Rating || clean.Attempts != failed.Attempts {
		t.Errorf("the puzzle was %+v, and is %+v", failed, clean)
	}
	c.set("2031-03-25T12:00:00Z")
	expect("a week later", look(solver, path), 0, 0)
}
