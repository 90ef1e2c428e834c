package notifyapi_test

import (
	"net/http"
	"path"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/review"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/analysisapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/notifyapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

type object = sitetest.Object

const password = "across the river"

var turnBased = object{"clock": object{"days": 3}}

// enter registers or signs in.
func enter(visitor *sitetest.Client, route, name string) *sitetest.Client {
	var session struct{ Token string }
	visitor.Post(route, object{"name": name, "password": password}).Into(&session)
	member := visitor.At(visitor.URL)
	member.Token = session.Token
	return member
}

func idOf(response *sitetest.Response) string {
	var reply struct{ ID string }
	response.Into(&reply)
	return reply.ID
}

// stream is a client of the socket, which remembers its cursor.
type stream struct {
	*sitetest.Socket
	t      *testing.T
	cursor string
}

// listen opens the socket, and checks whether the client is told to reload.
func listen(t *testing.T, client *sitetest.Client, after string, reload bool) *stream {
	t.Helper()
	socket := client.Dial("/events/socket?after=" + after)
	start := sitetest.Await[notifyapi.StartMessage](socket, "start", nil)
	if start.Reload != reload {
		t.Fatalf("after %q the socket starts with %+v", after, start)
	}
	return &stream{socket, t, start.Cursor}
}

// expect checks the very next events.
func (s *stream) expect(subject string, kinds ...notify.Kind) {
	s.t.Helper()
	for _, kind := range kinds {
		event := sitetest.Await[notifyapi.EventMessage](s.Socket, "event", nil)
		if notify.Kind(event.Kind) != kind || event.Subject != path.Base(subject) {
			s.t.Fatalf("got %+v, want %s of %s", event, kind, subject)
		}
		s.cursor = event.Cursor
	}
}

func TestATurnBasedGameIsHeardOnAnyNodeAndAfterABreak(t *testing.T) {
	sitetest.EachCluster(t, func(t *testing.T, nodes [2]*sitetest.Site) {
		red, black := nodes[0].Guest(), nodes[1].Guest()
		events := listen(t, black, "", true)
		game := sitetest.StartGame(red, black, turnBased)
		sitetest.Play(game, red, black, "h2e2")
		events.expect(game, notify.GameStarted, notify.GameTurn)

		events.Conn.CloseNow()
		red.Post(game+"/takeback", object{}).OK()
		black.Post(game+"/takeback", object{}).OK()
		red.Post(game+"/resign", object{}).OK()
		listen(t, black.At(nodes[0].URL), events.cursor, false).expect(game, notify.GameTakebackOffer, notify.GameTurn, notify.GameEnded)
	})
}

func TestTheMovesOfALiveGameAreNoEvents(t *testing.T) {
	site := sitetest.New(t)
	red, black := site.Guest(), site.Guest()
	events := listen(t, red, "", true)
	game := sitetest.StartGame(red, black, object{"clock": object{"initial": 300}})
	sitetest.Play(game, red, black, "h2e2 h9g7")
	black.Post(game+"/resign", object{}).OK()
	events.expect(game, notify.GameStarted, notify.GameEnded)
}

func TestEveryFateOfAChallengeIsAnEvent(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		owner, target := site.Guest(), enter(site.Visitor(), "/accounts", "target")
		streams := []*stream{listen(t, owner, "", true), listen(t, target, "", true)}
		expect := func(subject string, kinds ...notify.Kind) {
			t.Helper()
			for _, events := range streams {
				events.expect(subject, kinds...)
			}
		}
		challenge := func() string { return "/seeks/" + idOf(owner.Post("/seeks", object{"opponent": "target"})) }

		withdrawn := challenge()
		owner.Do(http.MethodDelete, withdrawn, nil).OK()
		expect(withdrawn, notify.ChallengeMade, notify.ChallengeWithdrawn)

		declined := challenge()
		target.Post(declined+"/decline", nil).OK()
		target.Post(declined+"/decline", nil).OK()
		expect(declined, notify.ChallengeMade, notify.ChallengeDeclined)

		lapsed := challenge()
		site.Advance(time.Hour)
		expect(lapsed, notify.ChallengeMade, notify.ChallengeLapsed)

		accepted := challenge()
		var seek struct{ Game string }
		target.Post(accepted+"/accept", nil).Into(&seek)
		expect(accepted, notify.ChallengeMade)
		expect(seek.Game, notify.GameStarted)
		expect(accepted, notify.ChallengeAccepted)
	})
}

func TestAClientThatWasAwayTooLongIsToldToReload(t *testing.T) {
	site := sitetest.New(t)
	red, black := site.Guest(), site.Guest()
	first := listen(t, red, "", true)
	first.Conn.CloseNow()
	game := sitetest.StartGame(red, black, nil)
	site.Advance(notify.Lifetime + time.Hour)
	must.Succeed(t, site.Events.Prune(t.Context()))

	events := listen(t, red, first.cursor, true)
	sitetest.Play(game, red, black, "h2e2")
	events.expect(game, notify.GameTurn)
}

// Two processes that share an SQLite file hear none of each other's announcements.
func TestAnEventWithNoAnnouncementStillArrives(t *testing.T) {
	file := storetest.SQLite(t)
	here, there := sitetest.Start(t, file, server.Options{}), sitetest.Start(t, file, server.Options{})
	red := here.Guest()
	events := listen(t, red, "", true)
	events.expect(sitetest.StartGame(red.At(there.URL), there.Guest(), nil), notify.GameStarted)
}

func TestTheSocketEndsWithItsToken(t *testing.T) {
	sitetest.EachCluster(t, func(t *testing.T, nodes [2]*sitetest.Site) {
		visitor := nodes[0].Visitor
		member, banned, guest := enter(visitor(), "/accounts", "member"), enter(visitor(), "/accounts", "banned"), nodes[0].Guest()
		leaving := enter(visitor(), "/sessions", "member")
		open := func(client *sitetest.Client) *stream { return listen(t, client.At(nodes[1].URL), "", true) }
		staying := open(member)
		ending := map[string]*stream{"signing out": open(leaving), "a ban": open(banned), "a guest's signing in": open(guest)}

		guestsGame := sitetest.StartGame(guest, nodes[0].Guest(), turnBased)
		leaving.Do(http.MethodDelete, "/sessions/current", nil).OK()
		must.Succeed(t, nodes[0].Club.AsHost().Ban(t.Context(), "banned"))
		enter(guest, "/sessions", "member")
		for cause, events := range ending {
			if status := events.AwaitClose(); status != websocket.StatusPolicyViolation {
				t.Errorf("after %s the socket's status is %v", cause, status)
			}
		}
		staying.expect(guestsGame, notify.GameStarted)

		member.Post("/account/deletion", object{"password": password}).OK()
		if status := staying.AwaitClose(); status != websocket.StatusPolicyViolation {
			t.Errorf("after the account's deletion the socket's status is %v", status)
		}
	})
}

func TestWhoIsRefusedTheSocket(t *testing.T) {
	site := sitetest.New(t)
	site.Visitor().Get("/events/socket").Refused(http.StatusUnauthorized, "sign-in")
	guest := site.Guest()
	guest.Get("/events/socket?after=yesterday").Refused(http.StatusUnprocessableEntity, "bad-cursor")

	for range 50 {
		guest.Dial("/events/socket")
	}
	guest.Header.Set("Upgrade", "websocket")
	guest.Get("/events/socket").Refused(http.StatusTooManyRequests, "too-many-sockets")
}

func TestAReviewIsFollowedByAStrangerAndEndsInAnEvent(t *testing.T) {
	sitetest.EachCluster(t, func(t *testing.T, nodes [2]*sitetest.Site) {
		red, black := nodes[0].Guest(), nodes[0].Guest()
		game := sitetest.StartGame(red, black, nil)
		sitetest.Play(game, red, black, "h2e2")
		black.Post(game+"/resign", object{}).OK()
		events := listen(t, red.At(nodes[1].URL), "", true)
		id := idOf(red.Post("/reviews", object{"game": path.Base(game)}))

		stranger := nodes[1].Visitor()
		sitetest.Await(stranger.Dial("/reviews/"+id+"/socket"), "progress", func(progress analysisapi.ReviewProgress) bool {
			return progress.Status == review.Done && progress.Judged == 1
		})
		events.expect(id, notify.ReviewEnded)
		stranger.Get("/reviews/unknown/socket").Refused(http.StatusNotFound, "not-found")
	})
}
