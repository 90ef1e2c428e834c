package clubapi_test

import (
	"net/http"
	"net/url"
	"sync"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/clubapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

type object = sitetest.Object

const password = "across the river"

var (
	blitz     = object{"initial": 300}
	turnBased = object{"days": 3}
)

// member is a signed-in client.
type member struct {
	*sitetest.Client
	id   int64
	name string
}

func credentials(name string) object { return object{"name": name, "password": password} }

// enter registers or signs in as the visitor, whose own token stays as it was.
func enter(visitor *sitetest.Client, route string, credentials object) member {
	var session clubapi.Session
	visitor.Post(route, credentials).Into(&session)
	client := visitor.At(visitor.URL)
	client.Token = session.Token
	return member{client, session.ID, session.Name}
}

func register(site *sitetest.Site, name string) member {
	return enter(site.Visitor(), "/accounts", credentials(name))
}

func signIn(site *sitetest.Site, name string) member {
	return enter(site.Visitor(), "/sessions", credentials(name))
}

func newAdmin(t *testing.T, site *sitetest.Site, name string) member {
	t.Helper()
	admin := register(site, name)
	if err := site.Club.AsHost().SetAdmin(t.Context(), name, true); err != nil {
		t.Fatal(err)
	}
	return admin
}

func (m member) path() string { return "/players/" + url.PathEscape(m.name) }

func (m member) profile() clubapi.Profile { return sitetest.Read[clubapi.Profile](m.Get(m.path())) }

func remove(client *sitetest.Client, path string) *sitetest.Response {
	return client.Do(http.MethodDelete, path, nil)
}

func seek(client *sitetest.Client, request object) clubapi.Seek {
	return sitetest.Read[clubapi.Seek](client.Post("/seeks", request))
}

func lobbyOf(client *sitetest.Client) clubapi.Lobby {
	return sitetest.Read[clubapi.Lobby](client.Get("/lobby"))
}

// startRated returns the path of a new rated game.
func startRated(red, black member, clock object) string {
	challenge := seek(red.Client, object{"rated": true, "clock": clock, "side": "red", "opponent": black.name})
	return "/games/" + sitetest.Read[clubapi.Seek](black.Post("/seeks/"+challenge.ID+"/accept", nil)).Game
}

// finish ends a game with the result, by resignation or agreement.
func finish(path string, red, black *sitetest.Client, result string) gameapi.GameView {
	switch result {
	case "1-0":
		return black.Post(path+"/resign", object{}).Game()
	case "0-1":
		return red.Post(path+"/resign", object{}).Game()
	}
	red.Post(path+"/draw", object{}).OK()
	return black.Post(path+"/draw", object{}).Game()
}

func playRated(red, black member, result string) gameapi.GameView {
	return finish(startRated(red, black, turnBased), red.Client, black.Client, result)
}

// atOnce makes so many requests together, and returns the answers in order.
func atOnce(count int, request func(i int) *sitetest.Response) []*sitetest.Response {
	responses := make([]*sitetest.Response, count)
	var running sync.WaitGroup
	for i := range count {
		running.Go(func() { responses[i] = request(i) })
	}
	running.Wait()
	return responses
}

func successes(responses []*sitetest.Response) (count int) {
	for _, response := range responses {
		if response.Status < http.StatusMultipleChoices {
			count++
		}
	}
	return count
}
