package cli

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/tournamentapi"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// exportedEvent is a Swiss on a site, and its organiser.
type exportedEvent struct {
	*sitetest.Client
	path string
}

func (e exportedEvent) do(method, path string, body any) *sitetest.Response {
	return e.Do(method, e.path+path, body).OK()
}

func (e exportedEvent) entrants() map[string]tournamentapi.TournamentEntrant {
	var list tournamentapi.TournamentEntrants
	e.do(http.MethodGet, "/entrants", nil).Into(&list)
	byName := map[string]tournamentapi.TournamentEntrant{}
	for _, entrant := range list.Entrants {
		byName[entrant.Name] = entrant
	}
	return byName
}

func (e exportedEvent) change(name string, change sitetest.Object) {
	e.do(http.MethodPatch, fmt.Sprint("/entrants/", e.entrants()[name].ID), change)
}

func (e exportedEvent) excuse(name string, round int, outcome string) {
	e.do(http.MethodPut, fmt.Sprint("/entrants/", e.entrants()[name].ID, "/byes/", round), sitetest.Object{"outcome": outcome})
}

// pair leaves a round as a draft, and writes it as chuhe pair does.
func (e exportedEvent) pair(number int) (round tournamentapi.TournamentRound, lines string) {
	e.do(http.MethodPost, fmt.Sprint("/rounds/", number, "/pair"), sitetest.Object{}).Into(&round)
	entrants := e.entrants()
	for _, board := range round.Boards {
		lines += fmt.Sprintln(entrants[board.Red.Name].Number, entrants[board.Black.Name].Number)
	}
	for _, bye := range round.Byes {
		if bye.Outcome == "pairing-bye" {
			lines += fmt.Sprintln(entrants[bye.Entrant.Name].Number, 0)
		}
	}
	return round, lines
}

func TestPairGivesTheSitesNextRoundForAnExportedEvent(t *testing.T) {
	site := sitetest.New(t)
	e := exportedEvent{Client: site.Visitor()}
	var account struct{ Token string }
	e.Post("/accounts", sitetest.Object{"name": "TestHost", "password": "across the river"}).Into(&account)
	e.Token = account.Token
	must.Succeed(t, site.Club.AsHost().SetAdmin(t.Context(), "TestHost", true))
	var event tournamentapi.Tournament
	e.Post("/tournaments", sitetest.Object{"name": "Evening", "checkIn": true, "halfByes": 1}).Into(&event)
	e.path = "/tournaments/" + event.ID

	present := []string{"楚河", "Xe Pháo", "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k"}
	e.do(http.MethodPost, "/entrants", sitetest.Object{"text": "absent\ntardy\n" + strings.Join(present, "\n")})
	for _, name := range present {
		e.change(name, sitetest.Object{"checkedIn": true})
	}
	before := map[int]func(){
		1: func() {
			e.do(http.MethodPut, fmt.Sprint("/avoids/", e.entrants()["a"].ID, "/", e.entrants()["g"].ID), nil)
			e.excuse("b", 3, "half-bye")
		},
		2: func() {
			e.do(http.MethodPost, "/entrants", sitetest.Object{"text": "late 2000"})
			e.excuse("c", 2, "absent")
		},
		3: func() { e.change("d", sitetest.Object{"withdrawn": true}) },
		4: func() { e.change("tardy", sitetest.Object{"checkedIn": true}) },
		5: func() { e.change("e", sitetest.Object{"checkedIn": false}) },
	}
	results := []string{"red", "black", "draw", "red", "black-by-forfeit", "black", "red", "both-absent"}
	export := func() string { return string(e.do(http.MethodGet, "/export?format=trf", nil).Body) }
	for number := 1; number <= 5; number++ {
		before[number]()
		exported := export()
		round, want := e.pair(number)
		for _, file := range []string{exported, export()} { // the draft makes no difference
			if got := runOnRecords(t, file, "pair -", exitSuccess); got != want {
				t.Fatalf("round %d:\n%s\nThe site has:\n%s\nThe file is:\n%s", number, got, want, file)
			}
		}
		e.do(http.MethodPost, fmt.Sprint("/rounds/", number, "/start"), sitetest.Object{})
		for i, board := range round.Boards {
			e.do(http.MethodPut, fmt.Sprint("/boards/", board.ID, "/result"), sitetest.Object{"result": results[(i+number)%len(results)]})
		}
	}
	if file := export(); !strings.Contains(file, "0000 - U") || strings.Contains(file, "0000 - F") {
		t.Errorf("the pairing bye is not U:\n%s", file)
	}
}
