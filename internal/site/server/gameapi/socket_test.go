package gameapi_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
)

type presence struct {
	Red, Black bool
	Spectators int
	ClaimIn    *int64
}

func wantProblem(t *testing.T, socket *sitetest.Socket, code string) {
	t.Helper()
	if got := sitetest.Await[struct{ Problem server.Problem }](socket, "problem", nil).Problem; got.Code != code {
		t.Errorf("got %+v, want code %q", got, code)
	}
}

func awaitChat(socket *sitetest.Socket, muted bool, messages int) gameapi.Chat {
	return sitetest.Await(socket, "chat", func(m struct{ Chat gameapi.Chat }) bool {
		return m.Chat.Muted == muted && len(m.Chat.Messages) == messages
	}).Chat
}

func closeStatus(socket *sitetest.Socket) websocket.StatusCode {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	for {
		if _, _, err := socket.Conn.Read(ctx); err != nil {
			return websocket.CloseStatus(err)
		}
	}
}

// On PostgreSQL the players use different nodes.
func TestMovesChatAndPresenceReachTheOpponent(t *testing.T) {
	storetest.EachTarget(t, func(t *testing.T, target string) {
		site := sitetest.Start(t, target, server.Options{})
		b := newTable(site, nil)
		if site.DB.Postgres() {
			b.black = b.black.At(sitetest.Start(t, target, server.Options{}).URL)
		}
		red, black := b.red.Dial(b.path+"/socket"), b.black.Dial(b.path+"/socket?notation=chinese")
		if first := black.AwaitPly(0); first.Players.You != "black" {
			t.Errorf("the first update is %+v", first)
		}
		spectator := site.Visitor().Dial(b.path + "/socket")
		sitetest.Await(black, "presence", func(p presence) bool { return p.Red && p.Black && p.Spectators == 1 })

		red.Send(object{"type": "move", "ply": 0, "move": "h2e2"})
		if update := black.AwaitPly(1); update.From != 0 || len(update.Plies) != 1 || update.Plies[0].Text != "炮二平五" {
			t.Errorf("Black got %+v", update)
		}
		spectator.Send(object{"type": "move", "ply": 1, "move": "h9g7"})
		wantProblem(t, spectator, "sign-in")
		black.Send(object{"type": "move", "ply": 1, "move": "h9h8"})
		wantProblem(t, black, "illegal-move")
		black.Send(object{"type": "move", "ply": 1, "move": "h9g7"})
		red.AwaitPly(2)

		b.black.Post(b.path+"/takeback", object{}).OK()
		b.red.Post(b.path+"/takeback", object{}).OK()
		if update := red.AwaitPly(1); update.From != 1 || len(update.Plies) != 0 {
			t.Errorf("the takeback came as %+v", update)
		}

		b.red.Post(b.path+"/chat", object{"text": " <b>好棋</b>\x00\n"}).OK()
		if message := awaitChat(black, false, 1).Messages[0]; message.Text != "<b>好棋</b>" || message.Side != "red" {
			t.Errorf("Black read %+v", message)
		}
		b.black.Post(b.path+"/mute", object{"muted": true}).OK()
		awaitChat(black, true, 0)

		red.Conn.CloseNow()
		sitetest.Await(black, "presence", func(p presence) bool { return !p.Red && p.Black })
	})
}

func TestASocketResumesAfterARestart(t *testing.T) {
	target := storetest.SQLite(t)
	site := sitetest.Start(t, target, server.Options{})
	b := newTable(site, nil)
	version := b.play("h2e2 h9g7").Version
	closed := make(chan websocket.StatusCode)
	go func(socket *sitetest.Socket) { closed <- closeStatus(socket) }(b.red.Dial(b.path + "/socket"))
	site.Stop()
	if status := <-closed; status != websocket.StatusGoingAway {
		t.Errorf("the socket closed with %v", status)
	}

	red := b.red.At(sitetest.Start(t, target, server.Options{}).URL)
	for known, wantPlies := range map[int64]int{version: 0, version - 1: 2} {
		update := red.Dial(fmt.Sprintf("%s/socket?version=%d", b.path, known)).AwaitPly(2)
		if len(update.Plies) != wantPlies || update.From != 2-wantPlies {
			t.Errorf("from version %d: %+v", known, update)
		}
	}
}

func TestTheServerEndsAGameOnTime(t *testing.T) {
	site := sitetest.New(t)
	b := newTable(site, object{"clock": object{"initial": 600, "moveLimit": 120}})
	if clock := b.play("h2e2 h9g7").Clocks; clock.Running != "red" || clock.Black != 600_000 || clock.Deadline > 120_000 {
		t.Errorf("the clock shows %+v", clock)
	}
	socket := site.Visitor().Dial(b.path + "/socket")
	site.Advance(121 * time.Second)
	if end := socket.AwaitEnd().State; end.Result != "0-1" || end.Ending.Text != "Black wins: Red ran out of time." {
		t.Errorf("the game ended as %s: %+v", end.Result, end.Ending)
	}
}

func TestAGameCanBeClaimedFromAnOpponentWhoLeft(t *testing.T) {
	site := sitetest.New(t)
	b := newTable(site, object{"clock": object{"initial": 3600}})
	b.play("h2e2 h9g7 h0g2")
	red, black := b.red.Dial(b.path+"/socket"), b.black.Dial(b.path+"/socket")
	sitetest.Await(red, "presence", func(p presence) bool { return p.Black })
	black.Conn.CloseNow()
	sitetest.Await(red, "presence", func(p presence) bool { return p.ClaimIn != nil })
	b.red.Post(b.path+"/claim", object{}).Refused(409, "opponent-present")

	site.Advance(61 * time.Second)
	b.black.Post(b.path+"/claim", object{}).Refused(409, "opponent-present")
	if view := b.red.Post(b.path+"/claim", object{}).Game(); view.Result != "1-0" || view.Reason != "abandonment" {
		t.Errorf("the claim gave %+v", view.GameProgress)
	}
}

func TestAPlayerWhoIsElsewhereOnTheSiteHasNotLeft(t *testing.T) {
	for name, openedFirst := range map[string]bool{"opened before the game": true, "opened during the game": false} {
		t.Run(name, func(t *testing.T) {
			sitetest.EachCluster(t, func(t *testing.T, nodes [2]*sitetest.Site) {
				red, black := nodes[0].Guest(), nodes[0].Guest()
				openPage := func() *sitetest.Socket {
					page := black.At(nodes[1].URL).Dial("/events/socket")
					sitetest.Await[object](page, "start", nil)
					return page
				}
				var elsewhere *sitetest.Socket
				if openedFirst {
					elsewhere = openPage()
				}
				path := sitetest.StartGame(red, black, object{"clock": object{"initial": 3600}})
				if openedFirst {
					sitetest.Await[object](elsewhere, "event", nil)
				}
				sitetest.Play(path, red, black, "h2e2 h9g7 h0g2")
				watching := red.Dial(path + "/socket")
				if !openedFirst {
					board := black.Dial(path + "/socket")
					sitetest.Await(watching, "presence", func(p presence) bool { return p.Black })
					board.Conn.CloseNow()
					sitetest.Await(watching, "presence", func(p presence) bool { return p.ClaimIn != nil })
					elsewhere = openPage()
				}
				sitetest.Await(watching, "presence", func(p presence) bool { return p.Black && p.ClaimIn == nil })
				red.Post(path+"/claim", object{}).Refused(409, "opponent-present")

				elsewhere.Conn.CloseNow()
				sitetest.Await(watching, "presence", func(p presence) bool { return !p.Black && p.ClaimIn != nil })
			})
		})
	}
}

// revokedSocket opens Red's socket in a new game, and then revokes its token.
func revokedSocket(t *testing.T) (table, *sitetest.Socket) {
	t.Helper()
	site := sitetest.New(t)
	b := newTable(site, nil)
	socket := b.red.Dial(b.path + "/socket")
	user := socket.AwaitPly(0).Players.Red.ID
	if err := site.DB.Write(t.Context(), func(tx *store.Tx) error { return tx.RevokeTokens(t.Context(), user, 0) }); err != nil {
		t.Fatal(err)
	}
	return b, socket
}

func TestARevokedTokenCannotMoveOnAnOpenSocket(t *testing.T) {
	b, socket := revokedSocket(t)
	socket.Send(object{"type": "move", "ply": 0, "move": "h2e2"})
	if status, ply := closeStatus(socket), b.black.Get(b.path).Game().Ply; status != websocket.StatusPolicyViolation || ply != 0 {
		t.Errorf("the socket closed with %v, and %d moves are stored", status, ply)
	}
}

func TestARevokedTokenGetsNoChatOnAnOpenSocket(t *testing.T) {
	b, socket := revokedSocket(t)
	b.black.Post(b.path+"/chat", object{"text": "between us"}).OK()
	for {
		_, message, err := socket.Conn.Read(t.Context())
		if err != nil {
			return
		}
		if strings.Contains(string(message), "between us") {
			t.Fatalf("the socket got %s", message)
		}
	}
}

func TestBadSocketMessages(t *testing.T) {
	b := newTable(sitetest.New(t), nil)
	socket := b.red.Dial(b.path + "/socket")
	socket.Send(object{"type": "dance"})
	wantProblem(t, socket, "bad-request")
	socket.Send(object{"type": "ping"})
	sitetest.Await[object](socket, "pong", nil)
	socket.Send("text")
	if status := closeStatus(socket); status != websocket.StatusInvalidFramePayloadData {
		t.Errorf("after a malformed message: %v", status)
	}
	b.red.Post(b.path+"/chat", object{"text": strings.Repeat("棋", 301)}).Refused(422, "chat-length")
	b.red.Get(b.path+"/socket").Refused(426, "not-a-socket")
	b.red.Get("/games/unknown/socket").Refused(404, "not-found")
}
