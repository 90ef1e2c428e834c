package notifyapi_test

import (
	"fmt"
	"net/http"
	"path"
	"slices"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/notifyapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

var live = object{"clock": object{"initial": 300, "increment": 2}}

func inboxOf(client *sitetest.Client) (inbox notifyapi.Inbox) {
	client.Get("/inbox").Into(&inbox)
	return inbox
}

// expectInbox checks the sentences of all the notices, the latest first.
func expectInbox(t *testing.T, client *sitetest.Client, want ...string) {
	t.Helper()
	var got []string
	for _, notice := range inboxOf(client).Notices {
		got = append(got, notice.Text)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("the inbox has %q, want %q", got, want)
	}
}

// expectAndRead is expectInbox, and then empties the inbox.
func expectAndRead(t *testing.T, client *sitetest.Client, want ...string) {
	t.Helper()
	expectInbox(t, client, want...)
	client.Post("/inbox/read", object{"through": 1 << 40}).OK()
}

func newsOn(client *sitetest.Client, page string) (news notifyapi.PageNews) {
	client.Get("/pages/news?path=" + page).Into(&news)
	return news
}

func TestTheNoticesOfATurnBasedGameStayOnlyWhileTheyAreTrue(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		red, black := site.Guest(), site.Guest()
		game := sitetest.StartGame(red, black, turnBased)
		expectInbox(t, red, "Guest accepted, and your game has started.")
		expectInbox(t, black)

		sitetest.Play(game, red, black, "h2e2")
		red.Post(game+"/draw", object{}).OK()
		for range 3 {
			red.Post(game+"/chat", object{"text": "Well?"}).OK()
		}
		expectInbox(t, red)
		expectInbox(t, black, "Guest has sent you 3 messages.", "Guest offers a draw.", "It is your turn against Guest.")
		if news := newsOn(black, "/rules"); news.Waiting != 1 || news.Unread != 2 || len(news.Here) != 0 {
			t.Errorf("another page shows %+v", news)
		}

		black.Post(game+"/moves", object{"ply": 1, "move": "h9g7"}).OK()
		expectAndRead(t, black, "Guest has sent you 3 messages.")
		expectAndRead(t, red, "Guest declined the draw.", "It is your turn against Guest.")

		black.Post(game+"/takeback", object{}).OK()
		expectInbox(t, red, "Guest asks to take back a move.")
		black.Post(game+"/takeback", object{"decline": true}).OK()
		red.Post(game+"/mute", object{"muted": true}).OK()
		black.Post(game+"/chat", object{"text": "Never mind"}).OK()
		expectInbox(t, red)

		red.Post(game+"/resign", object{}).OK()
		red.Post(game+"/rematch", object{}).OK()
		expectInbox(t, red)
		expectInbox(t, black, "Guest offers a rematch.", "You won: Guest resigned.")
		black.Post(game+"/rematch", object{}).OK()
		expectInbox(t, black, "You won: Guest resigned.")
		expectInbox(t, red, "Guest accepted, and your game has started.")
	})
}

func TestALiveGameCallsItsPlayersAndItsMovesEndItsOffers(t *testing.T) {
	site := sitetest.New(t)
	red, black := site.Guest(), site.Guest()
	game := sitetest.StartGame(red, black, live)
	board := "/game/" + path.Base(game)
	if calls := newsOn(red, "/rules").Calls; len(calls) != 1 || !calls[0].Go {
		t.Errorf("the player who waited gets %+v", calls)
	}
	if calls := newsOn(black, "/rules").Calls; len(calls) != 1 || calls[0].Go {
		t.Errorf("the player who joined gets %+v", calls)
	}
	if news := newsOn(red, board); news.Waiting+news.Unread+len(news.Calls) != 0 || len(news.Here) != 1 {
		t.Errorf("the game's own page shows %+v", news)
	}
	red.Post("/inbox/read", object{"subject": path.Base(game)}).OK()

	sitetest.Play(game, red, black, "h2e2 h9g7")
	black.Post(game+"/draw", object{}).OK()
	expectInbox(t, red, "Guest offers a draw.")
	red.Post(game+"/moves", object{"ply": 2, "move": "h0g2"}).OK()
	expectInbox(t, red)

	sitetest.StartGame(red, site.Guest(), live)
	if calls := newsOn(red, board).Calls; len(calls) != 1 || calls[0].Go {
		t.Errorf("a player in the middle of a game gets %+v", calls)
	}
	red.Post("/inbox/read", object{"ids": []int64{inboxOf(red).Notices[0].ID}}).OK()

	site.Advance(time.Hour)
	black.Post(game+"/draw", object{}) // it may be this request that finds the flag down
	expectInbox(t, black, "You lost on time against Guest.")
}

func TestNoChallengeOrOfferEndsSilently(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		owner, target := site.Guest(), enter(site.Visitor(), "/accounts", "target")
		challenge := func() string {
			return "/seeks/" + idOf(owner.Post("/seeks", object{"opponent": "target", "clock": live["clock"]}))
		}
		owner.Do(http.MethodDelete, challenge(), nil).OK()
		expectInbox(t, target)

		target.Post(challenge()+"/decline", nil).OK()
		expectInbox(t, target)
		expectAndRead(t, owner, "target declined your challenge.")

		challenge()
		expectInbox(t, target, "Guest challenges you: 5 min + 2 s.")
		owner = enter(owner, "/accounts", "owner")
		expectInbox(t, target, "owner challenges you: 5 min + 2 s.")

		site.Advance(time.Minute)
		must.Succeed(t, site.Club.LapseLoop().Task(t.Context()))
		expectAndRead(t, target, "You missed a challenge from owner.")
		expectAndRead(t, owner, "Your challenge to target lapsed with no answer.")

		owner.Post("/seeks", live).OK()
		site.Advance(time.Minute)
		must.Succeed(t, site.Club.LapseLoop().Task(t.Context()))
		expectInbox(t, owner, "Your offer of a game lapsed before anyone took it.")
	})
}

func TestAChallengeLastsWhileItsOwnerHasAnyPageInView(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		watching, hidden := site.Guest(), site.Guest()
		target := enter(site.Visitor(), "/accounts", "target")
		listen(t, watching, "", true)
		listen(t, hidden, "&background=true", true)
		kept := "/seeks/" + idOf(watching.Post("/seeks", object{"opponent": "target"}))
		lapsed := "/seeks/" + idOf(hidden.Post("/seeks", object{"opponent": "target"}))

		// The loop that renews a challenge looks only at those in their last seconds.
		_, err := site.DB.Exec(t.Context(), `UPDATE seeks SET expires_at = ?`, site.Now().Add(5*time.Second).UnixMilli())
		must.Succeed(t, err)
		must.Succeed(t, site.Club.ChallengersLoop(site.Events.ListeningUsers).Task(t.Context()))
		site.Advance(5 * time.Second)
		target.Post(kept+"/accept", nil).OK()
		target.Post(lapsed+"/accept", nil).Refused(http.StatusConflict, "seek-gone")
	})
}

func TestReadingOnOneNodeIsHeardOnAnother(t *testing.T) {
	sitetest.EachCluster(t, func(t *testing.T, nodes [2]*sitetest.Site) {
		red, black := nodes[0].Guest(), nodes[0].Guest()
		game := sitetest.StartGame(red, black, turnBased)
		events := listen(t, red.At(nodes[1].URL), "", true)
		first := inboxOf(red).Notices[0]

		// Neither another person's request nor an empty one reads anything.
		black.Post("/inbox/read", object{"ids": []int64{first.ID}, "subject": first.Subject}).OK()
		red.Post("/inbox/read", object{}).OK()
		black.Post(game+"/chat", object{"text": "Hello"}).OK()
		red.Post("/inbox/read", object{"through": first.ID}).OK()
		events.expect(game, notify.GameChat)
		if event := sitetest.Await[notifyapi.EventMessage](events.Socket, "event", nil); event.Kind != "inbox-changed" {
			t.Errorf("reading is heard as %+v", event)
		}
		expectInbox(t, red.At(nodes[1].URL), "Guest has sent you a message.")
		nodes[0].Visitor().Get("/inbox").Refused(http.StatusUnauthorized, "sign-in")
	})
}

func TestAnEventTellsOfEachRoundOnce(t *testing.T) {
	site := sitetest.New(t)
	host := enter(site.Visitor(), "/accounts", "host")
	must.Succeed(t, site.Club.AsHost().SetAdmin(t.Context(), "host", true))
	first, second := site.Guest(), site.Guest()
	startRound := func(venue string) (event string, board int64) {
		event = "/tournaments/" + idOf(host.Post("/tournaments", object{"name": "Cup", "venue": venue, "clock": live["clock"]}))
		first.Post(event+"/join", object{"name": "First Guest"}).OK()
		second.Post(event+"/join", object{"name": "Second Guest"}).OK()
		var round struct{ Boards []struct{ ID int64 } }
		host.Post(event+"/rounds/1/pair", object{"start": true}).Into(&round)
		return event, round.Boards[0].ID
	}

	event, board := startRound("real-boards")
	expectInbox(t, first, "A round of Cup has started.")
	report := fmt.Sprint(event, "/boards/", board, "/report")
	second.Do(http.MethodPut, report, object{"result": "draw"}).OK()
	expectInbox(t, first, "Second Guest has reported your result in Cup. Please confirm it.")
	first.Do(http.MethodPut, report, object{"result": "draw"}).OK()
	expectInbox(t, first)
	expectInbox(t, second)

	startRound("online")
	expectInbox(t, first, "Round 1 of Cup has started. You play Second Guest.")
}
