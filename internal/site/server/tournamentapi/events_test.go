package tournamentapi_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/tournamentapi"
)

func points(e event) [4]float64 {
	return [4]float64{*e.Points.Win, *e.Points.Draw, *e.Points.Loss, *e.Points.Bye}
}

func TestOmittedSettingsKeepTheirDefaultsAndThenTheirValues(t *testing.T) {
	h := newHall(t, sitetest.New(t))
	path := h.create(object{"points": object{"win": 3}, "clock": object{"days": 2}, "startsAt": "2030-05-17T19:00:00+08:00"})
	made := sitetest.Read[event](h.Visitor().Get(path))
	sitetest.Expect(t, "the points", points(made), [4]float64{3, 1, 0, 3})
	sitetest.Expect(t, "the start", *made.StartsAt, "2030-05-17T11:00:00Z")
	if *made.Format != "swiss" || *made.Rounds != 5 || !*made.Rated || (*made.TieBreaks)[0] != "buchholz" {
		t.Errorf("the settings are %s", h.Visitor().Get(path).Body)
	}
	roundRobin := sitetest.Read[event](h.host.Get(h.create(object{"format": "round-robin"})))
	sitetest.Expect(t, "a round robin's first tie-break", (*roundRobin.TieBreaks)[0], "sonneborn-berger")

	sitetest.Expect(t, "the settings when sent back", sitetest.Read[event](h.host.Patch(path, made.TournamentSettings)).TournamentSettings, made.TournamentSettings)
	h.host.Patch(path, object{"points": object{"bye": 1}, "rated": false, "tieBreaks": []string{}}).OK()
	changed := sitetest.Read[event](h.host.Patch(path, object{"points": object{"win": 2}, "clock": object{}, "startsAt": ""}))
	sitetest.Expect(t, "the points with a bye of its own", points(changed), [4]float64{2, 1, 0, 1})
	if *changed.Rated || len(*changed.TieBreaks) > 0 || changed.Clock != nil || changed.StartsAt != nil {
		t.Errorf("the settings are %s", h.Visitor().Get(path).Body)
	}
}

func TestABadSettingIsNamed(t *testing.T) {
	h := newHall(t, sitetest.New(t))
	path := h.create(object{})
	for _, test := range []struct {
		field    string
		settings object
	}{
		{"name", object{"name": " "}},
		{"description", object{"description": strings.Repeat("<", 2001)}},
		{"clock", object{"venue": "online"}},
		{"clock", object{"format": "arena", "clock": object{"days": 1}}},
		{"points", object{"points": object{"draw": 0.3}}},
		{"tieBreaks", object{"tieBreaks": []string{"wins", "wins"}}},
		{"rounds", object{"rounds": 31}},
		{"halfByes", object{"halfByes": -1}},
		{"allAtOnce", object{"allAtOnce": true}},
		{"length", object{"format": "arena", "length": 1<<55 + 60}}, // a minute, if it overflowed
		{"rematchDays", object{"rematchDays": 366}},
		{"startsAt", object{"startsAt": "2030-05-17 19:00"}},
		{"break", object{"break": -5}},
		{"interval", object{"interval": 91 * 24 * 3600}},
	} {
		if test.field != "name" {
			test.settings["name"] = "Test event"
		}
		for _, response := range []*sitetest.Response{h.host.Post("/tournaments", test.settings), h.host.Patch(path, test.settings)} {
			problem := response.Refused(http.StatusUnprocessableEntity, "bad-setting")
			sitetest.Expect(t, problem.Detail, problem.Errors[0].Location, "body."+test.field)
		}
	}
	h.host.Post("/tournaments", object{"name": "Test", "format": "knockout"}).Refused(http.StatusUnprocessableEntity, "bad-request")
	h.host.Post("/tournaments", object{"name": "Te\x00st"}).Refused(http.StatusUnprocessableEntity, "bad-setting")
	sitetest.Expect(t, "a description that PostgreSQL could not hold", *sitetest.Read[event](h.host.Patch(path, object{"description": "Te\x00st"})).Description, "Test")
	h.host.Patch(path, object{"format": "ladder"}).Refused(http.StatusConflict, "setting-fixed")
	h.host.Put(path+"/arbiters/TestNobody", nil).Refused(http.StatusNotFound, "no-player")
}

func TestARepeatedRequestMakesOneEvent(t *testing.T) {
	h := newHall(t, sitetest.New(t))
	create := func(settings object) string { return sitetest.Read[event](h.host.Post("/tournaments", settings)).ID }
	for _, format := range []string{"swiss", "round-robin", "arena", "ladder"} {
		settings := object{"name": " Test  event ", "format": format, "startsAt": "2030-05-17T19:00:00.1234567+08:00"}
		first := create(settings)
		sitetest.Expect(t, "the repeated "+format, create(settings), first)
		h.Advance(2 * time.Minute)
		if create(settings) == first {
			t.Errorf("a second %s could not be made later", format)
		}
	}
}

func TestEventsAreListedPageByPage(t *testing.T) {
	h := newHall(t, sitetest.New(t))
	var guest user
	for i := range 5 {
		path := h.create(object{})
		if i == 0 {
			guest, _ = h.join(path, "Player A")
		}
		if i < 2 {
			h.host.Post(path+"/finish", nil).OK()
		}
		h.Advance(time.Second)
	}
	for list, want := range map[string]string{"coming": "5 4 3", "past": "2 1", "mine": "1"} {
		var numbers []string
		for query := "?limit=1&list=" + list; query != ""; {
			page := sitetest.Read[tournamentapi.TournamentList](guest.Get("/tournaments" + query))
			numbers = append(numbers, strings.TrimPrefix(*page.Tournaments[0].Name, "Test event "))
			if query = ""; page.Next != "" {
				query = "?limit=1&list=" + list + "&before=" + page.Next
			}
		}
		sitetest.Expect(t, list, strings.Join(numbers, " "), want)
		beyond := sitetest.Read[tournamentapi.TournamentList](guest.Get("/tournaments?before=999999999999999999&list=" + list))
		sitetest.Expect(t, list+" beyond the end", len(beyond.Tournaments), 0)
	}
	h.Visitor().Get("/tournaments?list=mine").Refused(http.StatusUnauthorized, "sign-in")
}
