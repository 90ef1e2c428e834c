package tournamentapi_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/chuhe-xiangqi/chuhe/internal/site/app"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/tournamentapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
)

// everyKindOfUser goes through a Swiss and a ladder, and checks each step's permissions.
type everyKindOfUser struct {
	*hall
	users map[string]user
	tried map[string]bool // operations, by method and path
}

const (
	organiser = "organiser"
	inCharge  = "arbiter organiser"
)

// step checks that only the allowed users can make a request, and that a repeat
// changes nothing. The route is as in the OpenAPI document, after the event's path.
func (e *everyKindOfUser) step(allowed, event, route string, body any, parameters ...any) *sitetest.Response {
	e.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	e.tried[method+" /api/v1/tournaments/{id}"+path] = true
	for _, parameter := range parameters {
		path = path[:strings.Index(path, "{")] + fmt.Sprint(parameter) + path[strings.Index(path, "}")+1:]
	}
	before := e.everything(event)
	e.Visitor().Do(method, event+path, body).Refused(http.StatusUnauthorized, "sign-in")
	for name, other := range e.users {
		if !strings.Contains(" "+allowed+" ", " "+name+" ") {
			if status := other.Do(method, event+path, body).Status; status != http.StatusForbidden {
				e.t.Errorf("%s by the %s: status %d", route, name, status)
			}
		}
	}
	sitetest.Expect(e.t, "the event after refusing "+route, e.everything(event), before)

	names := strings.Fields(allowed)
	first := e.users[names[0]].Do(method, event+path, body).OK()
	after := e.everything(event)
	for _, name := range names {
		e.users[name].Do(method, event+path, body).OK()
	}
	sitetest.Expect(e.t, "the event after repeating "+route, e.everything(event), after)
	return first
}

// everything returns what a stranger can see of an event, but for its version.
func (e *everyKindOfUser) everything(event string) string {
	var all strings.Builder
	for _, part := range []string{"", "/entrants", "/boards", "/avoids", "/rounds/2"} {
		all.Write(e.Visitor().Get(event + part).Body)
	}
	return version.ReplaceAllString(all.String(), "")
}

var version = regexp.MustCompile(`"version":\d+`)

func TestEveryWriteChecksItsUserAndIsSafeToRepeat(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		h := newHall(t, site)
		e := &everyKindOfUser{hall: h, tried: map[string]bool{}, users: map[string]user{
			"guest":         {h.Guest()},
			"entrant":       {h.Guest()},
			"other-arbiter": h.member("TestOther"),
			"arbiter":       h.member("TestArbiter"),
			"organiser":     h.host,
		}}
		h.host.Put(h.create(object{})+"/arbiters/TestOther", nil).OK()
		e.holdSwiss()
		e.holdLadder()
		for path, item := range site.OpenAPI().Paths {
			for _, operation := range []*huma.Operation{item.Post, item.Put, item.Patch, item.Delete} {
				if operation != nil && strings.HasPrefix(path, "/api/v1/tournaments/{id}") && !e.tried[operation.Method+" "+path] &&
					!slices.Contains(testedElsewhere, operation.OperationID) {
					t.Errorf("%s %s was not tried", operation.Method, path)
				}
			}
		}
	})
}

// Any user may ask for these.
var testedElsewhere = []string{"join-tournament", "challenge-on-ladder"}

func (e *everyKindOfUser) holdSwiss() {
	const withEntrant = "entrant " + inCharge
	swiss := e.create(object{})
	e.step(organiser, swiss, "PUT /arbiters/{name}", nil, "TestArbiter")
	e.step(inCharge, swiss, "PATCH ", object{"rounds": 3})
	e.step(inCharge, swiss, "POST /entrants", object{"text": "Player A\nPlayer B\nPlayer C\nPlayer D"})
	ids := e.enter(swiss, "Player A")
	own := sitetest.Read[entrant](e.users["entrant"].Post(swiss+"/join", object{"name": "Player E"})).ID

	e.step(withEntrant, swiss, "PATCH /entrants/{entrant}", object{"checkedIn": true}, own)
	e.step(inCharge, swiss, "PATCH /entrants/{entrant}", object{"rating": 1200}, own)
	e.step(inCharge, swiss, "PATCH /entrants/{entrant}", object{"checkedIn": true}, ids[0])
	e.step(inCharge, swiss, "POST /entrants/{entrant}/tie", object{"member": "TestHost"}, ids[2])
	e.step(withEntrant, swiss, "PUT /entrants/{entrant}/byes/{round}", object{"outcome": "absent"}, own, 2)
	e.step(inCharge, swiss, "PUT /entrants/{entrant}/byes/{round}", object{"outcome": "full-bye"}, own, 2)
	e.step(withEntrant, swiss, "DELETE /entrants/{entrant}/byes/{round}", nil, own, 2)
	e.step(inCharge, swiss, "PUT /avoids/{first}/{second}", nil, ids[0], ids[1])
	e.step(inCharge, swiss, "DELETE /avoids/{first}/{second}", nil, ids[1], ids[0])
	e.step(inCharge, swiss, "DELETE /entrants/{entrant}", nil, ids[3])

	e.step(inCharge, swiss, "POST /rounds/{round}/pair", nil, 1)
	seated := sitetest.Read[board](e.step(inCharge, swiss, "POST /boards", object{"round": 1, "red": ids[0], "black": own})).ID
	e.step(inCharge, swiss, "POST /rounds/{round}/start", nil, 1)
	e.step("entrant", swiss, "PUT /boards/{board}/report", object{"result": "draw"}, seated)
	e.step("entrant", swiss, "DELETE /boards/{board}/report", nil, seated)
	e.step(inCharge, swiss, "PUT /boards/{board}/result", object{"result": "red"}, seated)
	e.step(inCharge, swiss, "DELETE /boards/{board}/result", nil, seated)
	e.step(inCharge, swiss, "POST /finish", nil)
	e.step(inCharge, swiss, "POST /reopen", nil)
	e.step(inCharge, swiss, "POST /rounds/{round}/undo", object{"discard": true}, 1)
	e.step(organiser, swiss, "DELETE /arbiters/{name}", nil, "TestOther")
	e.step(organiser, swiss, "DELETE ", nil)
	e.Visitor().Get(swiss).Refused(http.StatusNotFound, "not-found")
}

func (e *everyKindOfUser) holdLadder() {
	ladder := e.create(object{"format": "ladder", "venue": "online", "clock": object{"initial": 600}})
	e.host.Put(ladder+"/arbiters/TestArbiter", nil).OK()
	own := sitetest.Read[entrant](e.users["entrant"].Post(ladder+"/join", object{"name": "Player A"})).ID
	challenger, _ := e.join(ladder, "Player B")
	e.step(inCharge, ladder, "POST /start", nil)
	challenge := func() int64 {
		return sitetest.Read[board](challenger.Post(ladder+"/challenges", object{"opponent": own})).ID
	}

	declined := challenge()
	sitetest.Expect(e.t, "the board of a repeated challenge", challenge(), declined)
	e.step("entrant", ladder, "POST /boards/{board}/decline", nil, declined)
	accepted := sitetest.Read[board](e.step("entrant", ladder, "POST /boards/{board}/accept", nil, challenge()))
	sitetest.Expect(e.t, "the game's origin", challenger.Get("/games/"+accepted.Game).Game().Origin, "tournament")

	challenger.Post(at(ladder, "boards", accepted.ID, "decline"), nil).Refused(http.StatusConflict, "has-results")
	e.users["guest"].Post(ladder+"/challenges", object{"opponent": own}).Refused(http.StatusConflict, "not-playing")
	opponents := sitetest.Read[tournamentapi.TournamentOpponents](challenger.Get(ladder + "/opponents")).Opponents
	if len(opponents) != 1 || opponents[0].ID != own || opponents[0].Refusal != "player-busy" {
		e.t.Errorf("the opponents are %+v", opponents)
	}
}

func TestOnlyAnOrganiserMakesEvents(t *testing.T) {
	h := newHall(t, sitetest.New(t))
	arbiter := h.member("TestArbiter")
	h.host.Put(h.create(object{})+"/arbiters/testarbiter", nil).OK()
	taken := object{"name": "Test event 1"} // whose ID a repeat would give
	h.Visitor().Post("/tournaments", taken).Refused(http.StatusUnauthorized, "sign-in")
	h.Guest().Post("/tournaments", taken).Refused(http.StatusForbidden, "not-in-charge")
	arbiter.Post("/tournaments", taken).Refused(http.StatusForbidden, "not-in-charge")
}

func TestRateLimitsStopOnlyAFlood(t *testing.T) {
	still := time.Now()
	h := newHall(t, sitetest.Start(t, storetest.SQLite(t), server.Options{App: app.Options{Now: func() time.Time { return still }}}))
	path := h.create(object{"format": "arena"})
	var guest user
	for i := range 200 {
		guest, _ = h.join(path, fmt.Sprint("Player ", i))
	}
	// A request counts even if it is refused.
	for range 200 {
		h.host.Put(path+"/boards/1/result", object{"result": "red"}).Refused(http.StatusNotFound, "not-found")
	}
	for range 59 {
		guest.Post(path+"/finish", nil).Refused(http.StatusForbidden, "not-in-charge")
	}
	guest.Post(path+"/join", nil).Refused(http.StatusTooManyRequests, "too-often")
}
