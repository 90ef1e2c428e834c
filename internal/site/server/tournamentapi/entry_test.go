package tournamentapi_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/tournamentapi"
)

type admission = tournamentapi.TournamentAdmission

func TestAPastedListSaysWhoWasAddedTiedOrThere(t *testing.T) {
	h := newHall(t, sitetest.New(t))
	add := func(path string, request object) []admission {
		return sitetest.Read[tournamentapi.TournamentAdmissions](h.host.Post(path+"/entrants", request)).Entrants
	}
	path, list := h.create(object{}), "Name\tRating\r\nPlayer A\t1700\r\n\r\ntesthost\t1600\r\nPLAYER  a\r\n"
	sitetest.Expect(t, "the first time", add(path, object{"text": list}), []admission{
		{Line: 2, Name: "Player A", Status: "added"},
		{Line: 4, Name: "testhost", Member: "TestHost", Status: "tied"},
		{Line: 5, Name: "PLAYER a", Status: "already-there"},
	})
	for _, again := range add(path, object{"text": list}) {
		sitetest.Expect(t, again.Name+" again", again.Status, "already-there")
	}
	me := sitetest.Read[event](h.host.Get(path)).Me
	if me == nil || me.Rating != 1600 || me.Number != 2 || len(h.entrants(path)) != 2 {
		t.Errorf("the member is %+v among %+v", me, h.entrants(path))
	}

	sitetest.Expect(t, "without tying", add(h.create(object{}), object{"text": "TestHost", "tieMembers": false}),
		[]admission{{Line: 1, Name: "TestHost", Status: "added"}})
	sitetest.Expect(t, "a member by name", add(h.create(object{}), object{"entrants": []object{{"member": "testhost"}}, "tieMembers": false}),
		[]admission{{Line: 1, Name: "TestHost", Member: "TestHost", Status: "tied"}})
}

func TestAListWithAFaultNamesItsLineAndAddsNobody(t *testing.T) {
	h := newHall(t, sitetest.New(t))
	path := h.create(object{"format": "round-robin"})
	var crowd []object
	for i := range 41 {
		crowd = append(crowd, object{"name": strings.Repeat("p", i+1)})
	}
	const invalid = http.StatusUnprocessableEntity
	for _, test := range []struct {
		request      object
		status       int
		code, detail string
	}{
		{object{"text": " \n"}, invalid, "bad-list", "no names"},
		{object{}, invalid, "bad-list", "no names"},
		{object{"text": "Name,Rating\nPlayer A,1500\nPlayer B,99999"}, invalid, "bad-list", "line 3"},
		{object{"text": "Player A\n\n" + strings.Repeat("b", 90)}, invalid, "bad-entrant-name", "line 3"},
		{object{"text": strings.Repeat("Player A\n", 2001)}, invalid, "bad-list", "line 2001"},
		{object{"text": strings.Repeat("p", 1<<20)}, http.StatusRequestEntityTooLarge, "too-large", ""},
		{object{"entrants": []object{{"name": "Player A"}, {"name": "Player B", "rating": -1}}}, invalid, "bad-entrant-rating", "line 2"},
		{object{"entrants": []object{{"name": "Player A"}, {"member": "TestNobody"}}}, http.StatusNotFound, "no-player", "TestNobody"},
		{object{"entrants": crowd[:1], "text": "Player A"}, invalid, "text-and-entrants", ""},
		{object{"entrants": crowd}, http.StatusConflict, "event-full", "40 players"},
	} {
		if problem := h.host.Post(path+"/entrants", test.request).Refused(test.status, test.code); !strings.Contains(problem.Detail, test.detail) {
			t.Errorf("%q does not say %q", problem.Detail, test.detail)
		}
	}
	sitetest.Expect(t, "the entrants", len(h.entrants(path)), 0)
}

func TestAPlayerJoinsLeavesAndComesBack(t *testing.T) {
	h := newHall(t, sitetest.New(t))
	path := h.create(object{})
	h.Visitor().Post(path+"/join", object{"name": "Player A"}).Refused(http.StatusUnauthorized, "sign-in")
	h.Guest().Post(path+"/join", nil).Refused(http.StatusUnprocessableEntity, "bad-entrant-name")
	guest, id := h.join(path, "<b>Player A")
	h.Guest().Post(path+"/join", object{"name": "<B>player a"}).Refused(http.StatusConflict, "entrant-name-taken")
	sitetest.Expect(t, "a member's name", sitetest.Read[entrant](h.host.Post(path+"/join", nil)).Name, "TestHost")

	own := at(path, "entrants", id)
	sitetest.Expect(t, "the withdrawal", sitetest.Read[entrant](guest.Patch(own, object{"withdrawn": true})).Withdrawal, "own")
	if back := sitetest.Read[entrant](guest.Post(path+"/join", nil)); back.ID != id || !back.Active || back.Name != "<b>Player A" {
		t.Errorf("the player came back as %+v", back)
	}
	h.host.Patch(own, object{"withdrawn": true}).OK()
	guest.Post(path+"/join", nil).Refused(http.StatusForbidden, "withdrawn-by-arbiter")
	h.host.Patch(path, object{"openEntry": false}).OK()
	h.Guest().Post(path+"/join", object{"name": "Player B"}).Refused(http.StatusConflict, "entry-closed")
}
