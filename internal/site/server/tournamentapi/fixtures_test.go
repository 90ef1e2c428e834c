package tournamentapi_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/tournamentapi"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

type (
	object  = sitetest.Object
	event   = tournamentapi.Tournament
	entrant = tournamentapi.TournamentEntrant
	board   = tournamentapi.TournamentBoard
	round   = tournamentapi.TournamentRound
	card    = tournamentapi.TournamentCard
)

// user is a client with all the methods that the events' routes use.
type user struct{ *sitetest.Client }

func (u user) Put(path string, body any) *sitetest.Response { return u.Do(http.MethodPut, path, body) }
func (u user) Patch(path string, body any) *sitetest.Response {
	return u.Do(http.MethodPatch, path, body)
}
func (u user) Delete(path string) *sitetest.Response { return u.Do(http.MethodDelete, path, nil) }

// hall is a site with an organiser.
type hall struct {
	*sitetest.Site
	t    *testing.T
	host user
	made int // events
}

func newHall(t *testing.T, site *sitetest.Site) *hall {
	h := &hall{Site: site, t: t}
	h.host = h.member("TestHost")
	must.Succeed(t, site.Club.AsHost().SetAdmin(t.Context(), "TestHost", true))
	return h
}

func (h *hall) member(name string) user {
	client := h.Visitor()
	client.Token = sitetest.Read[struct{ Token string }](client.Post("/accounts", object{"name": name, "password": "across the river"})).Token
	return user{client}
}

// create returns the path of a new event.
func (h *hall) create(settings object) string {
	h.made++
	settings["name"] = fmt.Sprint("Test event ", h.made)
	return "/tournaments/" + sitetest.Read[event](h.host.Post("/tournaments", settings)).ID
}

// enter adds players by name, and returns all the entrants' IDs by starting number.
func (h *hall) enter(path, names string) (ids []int64) {
	h.host.Post(path+"/entrants", object{"text": names}).OK()
	for _, entered := range h.entrants(path) {
		ids = append(ids, entered.ID)
	}
	return ids
}

func (h *hall) entrants(path string) []entrant {
	return sitetest.Read[tournamentapi.TournamentEntrants](h.Visitor().Get(path + "/entrants")).Entrants
}

// join returns a new guest who has entered, and their entrant's ID.
func (h *hall) join(path, name string) (user, int64) {
	guest := user{h.Guest()}
	return guest, sitetest.Read[entrant](guest.Post(path+"/join", object{"name": name})).ID
}

func (h *hall) startRound(path string, number int) round {
	return sitetest.Read[round](h.host.Post(at(path, "rounds", number, "pair"), object{"start": true}))
}

func at(path string, parts ...any) string {
	for _, part := range parts {
		path += fmt.Sprint("/", part)
	}
	return path
}
