package eventpages_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// A fault in a template would close the socket.
func TestEveryViewOfEveryFormatIsDrawnAtEachStage(t *testing.T) {
	h := newHall(t, sitetest.New(t))
	for _, format := range tournament.Formats() {
		e := h.create("<i>Cup</i>", object{"format": format, "venue": "mixed", "clock": object{"initial": 600}, "description": "<i>"})
		check := func(viewer *sitetest.Client, entrant int64) {
			t.Helper()
			views := []string{"tab=pairings&menu", "tab=pairings&all&round=1&seat", fmt.Sprint("tab=standings&entrant=", entrant), "tab=players", "%"}
			for _, board := range e.load().Boards {
				views = append(views, fmt.Sprint("board=", board.ID))
			}
			for _, s := range []*screen{e.watch(viewer), e.watch(h.host)} {
				for _, view := range views {
					s.show("%s", view)
				}
				s.socket.Conn.CloseNow()
				for place, row := range s.rows {
					if strings.Contains(row, "<i>") || strings.Contains(row, "events.") || strings.Contains(row, "problem.") {
						t.Errorf("%s, %v has raw markup or a message's ID: %s", format, place, row)
					}
				}
			}
		}
		check(h.Visitor(), 0)

		e.enter("Aspen\nBirch\n<i>Cedar")
		player, me := e.join("<i>Daisy")
		_, rival := e.join("Elder")
		check(player, me)
		if format.InRounds() {
			h.host.Post(e.path("/rounds/1/pair"), object{}).OK()
			check(player, me)
			h.host.Post(e.path("/rounds/1/start"), object{}).OK()
		} else {
			h.host.Post(e.path("/start"), object{}).OK()
			must.Succeed(t, h.Tournaments.Advance(t.Context()))
		}
		if format == tournament.Ladder {
			h.host.Post(e.path("/boards"), object{"red": me, "black": rival, "online": true}).OK()
		}
		check(player, rival)
		h.host.Post(e.path("/finish"), object{}).OK()
		e.decideAll(tournament.RedWins)
		check(player, me)
	}
}

func TestEveryNameThatThePagesBuildHasAMessage(t *testing.T) {
	var ids []string
	for _, tieBreak := range crosstable.TieBreaks() {
		for _, table := range []string{"tie_break.", "tie_break_short.", "tie_break_help."} {
			ids = append(ids, table+string(tieBreak))
		}
	}
	for _, note := range crosstable.Notes() {
		ids = append(ids, "note."+string(note))
	}
	for _, result := range tournament.Results() {
		ids = append(ids, "result."+string(result))
	}
	for _, format := range tournament.Formats() {
		ids = append(ids, "format_help."+string(format))
	}
	for _, venue := range tournament.Venues() {
		ids = append(ids, "venue_help."+string(venue))
	}
	for _, id := range ids {
		if i18n.English().T("events."+id) == "events."+id {
			t.Errorf("there is no message events.%s", id)
		}
	}
}

func TestAnArbiterGetsAndLosesTheControlsWithoutReloading(t *testing.T) {
	e := newHall(t, sitetest.New(t)).create("Evening", object{})
	e.enter("Aspen\nBirch")
	e.host.Post(e.path("/rounds/1/pair"), object{"start": true}).OK()
	host := e.watch(e.host)
	member := e.watch(e.member("TestHelper")).show("menu")
	hasControls := func(s *screen) bool {
		return s.text("desk")+s.text("card-controls") != "" || strings.Contains(s.markup("boards"), `name="result"`)
	}
	if !hasControls(host) || hasControls(member) {
		t.Fatalf("controls: the organiser %v, a member %v", hasControls(host), hasControls(member))
	}

	e.host.Do(http.MethodPut, e.path("/arbiters/TestHelper"), nil).OK()
	member.await("card-controls", "Undo round 1")
	if menu := member.text("card-controls"); strings.Contains(menu, "Delete") || strings.Contains(menu, "Arbiters") {
		t.Errorf("an arbiter is offered an organiser's steps: %s", menu)
	}
	e.host.Do(http.MethodDelete, e.path("/arbiters/TestHelper"), nil).OK()
	member.await("me", "Join the event")
	if hasControls(member) {
		t.Error("a former arbiter keeps the controls")
	}
}

func TestTheNextStepFollowsAnOnlineEvent(t *testing.T) {
	settings := object{"venue": "online", "clock": object{"initial": 600}, "checkIn": true, "rounds": 3, "automatic": true, "break": 3600}
	e := newHall(t, sitetest.New(t)).create("Evening", settings)
	desk := e.watch(e.host)
	desk.await("desk", "A game needs two players.")
	e.enter("Aspen")
	desk.await("desk", "1 player has no account")
	birch, birchID := e.join("Birch")
	_, cedarID := e.join("Cedar")
	desk.await("desk", "Check players in")
	player := e.watch(birch)
	player.await("me", "Check in when you are ready")
	for _, id := range []int64{birchID, cedarID} {
		e.host.Do(http.MethodPatch, e.path("/entrants/%d", id), object{"checkedIn": true}).OK()
	}
	desk.await("desk", "2 players are ready.")
	if !strings.Contains(desk.markup("desk"), `data-start="false"`) {
		t.Error("an online round would start as it is paired")
	}

	e.host.Post(e.path("/rounds/1/pair"), object{}).OK()
	desk.await("desk", "Start round 1")
	desk.await("desk", "1 player has no account")
	player.await("me", "The round has not started")
	e.host.Post(e.path("/rounds/1/start"), object{}).OK()
	player.await("me", "Go to my game")
	desk.await("top-boards", "Birch")
	desk.show("menu")
	if !strings.Contains(desk.markup("card-controls"), "1 game in play will be stopped") {
		t.Errorf("undoing does not say what is lost: %s", desk.markup("card-controls"))
	}

	e.decideAll(tournament.Draw)
	player.await("event-head", "Until the next round")
	e.Sleep(2 * time.Hour)
	must.Succeed(t, e.Tournaments.Advance(t.Context()))
	desk.await("desk", "No legal pairing is left")
}

func TestAPlayerSeesWhatMissingARoundWouldScore(t *testing.T) {
	e := newHall(t, sitetest.New(t)).create("Evening", object{"rounds": 3, "halfByes": 1})
	player, me := e.join("Aspen")
	s := e.watch(player)
	s.await("me", "Round 1 1 pts Round 2 1 pts Round 3 0 pts")
	player.Do(http.MethodPut, e.path("/entrants/%d/byes/1", me), object{"outcome": "half-bye"}).OK()
	s.await("me", "Round 1 1 pts Round 2 0 pts Round 3 0 pts")

	e.enter("Birch\nCedar")
	e.host.Post(e.path("/rounds/1/pair"), object{"start": true}).OK()
	s.await("me", "You have no game in round 1.")
	s.await("round-foot", "Aspen Bye, counted as a draw")
}

func TestALatecomerIsOfferedWhoeverHadTheBye(t *testing.T) {
	e := newHall(t, sitetest.New(t)).create("Evening", object{})
	e.enter("Aspen\nBirch\nCedar")
	e.host.Post(e.path("/rounds/1/pair"), object{"start": true}).OK()
	e.enter("Daisy")
	s := e.watch(e.host).show("seat")
	s.await("desk", "Pair by hand")
	for _, name := range []string{"Cedar", "Daisy"} {
		if !strings.Contains(s.markup("card-controls"), "selected>"+name) {
			t.Errorf("%s is not chosen in %s", name, s.markup("card-controls"))
		}
	}
}

func TestAResultOnALadderLeavesTheRowsInPlace(t *testing.T) {
	e := newHall(t, sitetest.New(t)).create("Ladder", object{"format": "ladder"})
	e.enter("Aspen\nBirch\nCedar\nDaisy")
	e.host.Post(e.path("/start"), object{}).OK()
	players := e.load().Entrants
	for i := 0; i < len(players); i += 2 {
		e.host.Post(e.path("/boards"), object{"red": players[i].ID, "black": players[i+1].ID}).OK()
	}
	s := e.watch(e.host)
	before := fmt.Sprint(s.keys["boards"])
	e.host.Do(http.MethodPut, e.path("/boards/%s/result", s.keys["boards"][0]), object{"result": "red"}).OK()
	s.await("boards", "2–0")
	if after := fmt.Sprint(s.keys["boards"]); after != before || len(s.keys["boards"]) != 2 {
		t.Errorf("the rows were %s, and are %s", before, after)
	}
}

func TestOnlyThoseInChargeGetTheForm(t *testing.T) {
	e := newHall(t, sitetest.New(t)).create("Evening", object{})
	arbiter := e.member("TestHelper")
	e.host.Do(http.MethodPut, e.path("/arbiters/TestHelper"), nil).OK()
	for _, c := range []struct {
		who    *sitetest.Client
		path   string
		status int
	}{
		{e.host, "/events/new", http.StatusOK},
		{arbiter, "/events/new", http.StatusForbidden},
		{arbiter, "/events/" + e.id + "/edit", http.StatusOK},
		{e.Visitor(), "/events/" + e.id + "/edit", http.StatusForbidden},
		{e.Visitor(), "/events/unknown", http.StatusNotFound},
		{e.Visitor(), "/events?offset=x", http.StatusOK},
	} {
		if got := c.who.Get(e.URL + c.path).Status; got != c.status {
			t.Errorf("%s: status %d, want %d", c.path, got, c.status)
		}
	}
}
