package eventpages_test

import (
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

func TestAGuestsGameShowsTheNameThatTheyJoinedUnder(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		e := newHall(t, site).create("Evening", object{"venue": "online", "clock": object{"initial": 600}})
		aspen, _ := e.join("Aspen")
		e.join("Birch")
		e.host.Post(e.path("/rounds/1/pair"), object{"start": true}).OK()
		expect := func(name string, guest bool) {
			t.Helper()
			var game struct{ Players gameapi.Seats }
			aspen.Get("/games/" + e.load().Boards[0].Game).Into(&game)
			own, other := game.Players.Red, game.Players.Black
			if game.Players.You == "black" {
				own, other = other, own
			}
			if own.Name != name || own.Guest != guest || other.Name != "Birch" {
				t.Errorf("the players are %+v and %+v, want %s and Birch", own, other, name)
			}
		}
		expect("Aspen", true)

		var session struct{ Token string }
		aspen.Post("/accounts", object{"name": "Poplar", "password": "across the river"}).Into(&session)
		aspen.Token = session.Token
		expect("Poplar", false)
	})
}

func TestHomeAndProfileLeadToAMembersEvents(t *testing.T) {
	h := newHall(t, sitetest.New(t))
	e := h.create("Club ladder", object{"format": "ladder"})
	aspen := h.member("Aspen")
	expect := func(onHome, onProfile bool) {
		t.Helper()
		for path, want := range map[string]bool{"/": onHome, "/players/Aspen": onProfile} {
			page := string(aspen.Get(h.URL + path).OK().Body)
			if got := strings.Contains(page, "/events/"+e.id); got != want {
				t.Errorf("%s links to the event: %t, want %t", path, got, want)
			}
		}
	}
	expect(false, false)
	e.enter("Aspen\nBirch")
	h.host.Post(e.path("/start"), object{}).OK()
	expect(true, true)
	e.watch(h.host).await("desk", "Pair by hand")
	h.host.Post(e.path("/finish"), object{}).OK()
	expect(false, true)
}

func TestAPairingLeadsToTheOpponentsOpenings(t *testing.T) {
	e := newHall(t, sitetest.New(t)).create("Evening", object{})
	player, _ := e.join("Aspen")
	e.enter("Birch & Co")
	e.host.Post(e.path("/rounds/1/pair"), object{"start": true}).OK()
	s := e.watch(player)
	s.await("me", "Prepare")
	if markup := s.markup("me"); !strings.Contains(markup, `href="/prepare?player=Birch%20%26%20Co"`) {
		t.Errorf("the pairing has no link to the opponent: %s", markup)
	}
}
