package clubapi_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

func TestAGuestRegistersAndKeepsTheirGames(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		guest, friend := site.Guest(), site.Guest()
		path := sitetest.StartGame(guest, friend, nil)
		red := enter(guest, "/accounts", credentials(" Ｍã  Hồi "))

		view := sitetest.Play(path, red.Client, friend, "h2e2")
		sitetest.Expect(t, "the name in the game", friend.Get(path).Game().Players.Red.Name, "Mã Hồi")
		sitetest.Expect(t, "the seat", view.Players.You, "red")
		guest.Get("/me").Refused(401, "sign-in")
		sitetest.Expect(t, "signing in, typed otherwise", signIn(site, "mã hồi").id, red.id)
		red.Post("/accounts", credentials("second")).Refused(409, "registered")
	})
}

func TestAGuestSignsInAndBringsTheirGames(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		account, guest, friend := register(site, "red-player"), site.Guest(), site.Guest()
		finish(sitetest.StartGame(account.Client, friend, nil), account.Client, friend, "1-0")
		finish(sitetest.StartGame(guest, friend, nil), guest, friend, "1-0")
		finish(sitetest.StartGame(friend, guest, nil), friend, guest, "1-0")
		alone := "/games/" + guest.Post("/games", object{"opponent": "self"}).Game().ID
		guest.Post(alone+"/resign", object{}).OK()
		ongoing := sitetest.StartGame(guest, friend, nil)
		guest.Post(ongoing+"/chat", object{"text": "hello"}).OK()
		guest.Post(ongoing+"/mute", object{"muted": true}).OK()
		againstMyself := sitetest.StartGame(guest, account.Client, nil)
		seek(guest, object{"clock": turnBased})

		merged := enter(guest, "/sessions", credentials("red-player"))

		guest.Get("/me").Refused(401, "sign-in")
		sitetest.Expect(t, "games", len(sitetest.Read[gameapi.GameList](merged.Get("/games")).Games), 6)
		sitetest.Expect(t, "games to move in", len(sitetest.Read[gameapi.GameList](merged.Get("/games?status=my-turn")).Games), 1)
		sitetest.Expect(t, "the mover", sitetest.Play(ongoing, merged.Client, friend, "h2e2").Players.Red.Name, "red-player")
		sitetest.Expect(t, "muted", sitetest.Read[gameapi.Chat](merged.Get(ongoing+"/chat")).Muted, true)
		sitetest.Expect(t, "the side that spoke", sitetest.Read[gameapi.Chat](friend.Get(ongoing + "/chat")).Messages[0].Side, "red")
		sitetest.Expect(t, "the game against the account", merged.Get(againstMyself).Game().Status, "aborted")
		sitetest.Expect(t, "the guest's seeks", len(lobbyOf(friend).Open), 1)
		sitetest.Expect(t, "results", merged.profile().Results, club.Tally{Totals: store.Totals{Red: 3}, Won: 2, Lost: 1})
		expectExactTotals(t, site)
	})
}

func TestBadRegistrationsSayWhatIsWrong(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		register(site, "elephant")
		guest := site.Guest()
		for _, name := range []string{"ELEPHANT", "eIephant", "\u0435lephant", "ele\u200bphant"} {
			guest.Post("/accounts", credentials(name)).Refused(409, "name-taken")
		}
		problem := guest.Post("/accounts", credentials("<b>")).Refused(422, "name-character")
		if !strings.Contains(problem.Detail, "'<'") {
			t.Errorf("the character is not named: %s", problem.Detail)
		}
		guest.Post("/accounts", credentials(" ")).Refused(422, "name-length")
		guest.Post("/accounts", object{"name": "horse", "password": "1234567"}).Refused(422, "password-length")
		guest.Post("/accounts", object{"name": "horse", "password": strings.Repeat("x", 257)}).Refused(422, "password-length")
		guest.Post("/sessions", object{"name": "elephant", "password": "a wrong one"}).Refused(403, "wrong-credentials")
		guest.Post("/sessions", credentials("nobody\x00")).Refused(403, "wrong-credentials")
		sitetest.Expect(t, "still a guest", sitetest.Read[server.Identity](guest.Get("/me")).Guest, true)
	})
}

func TestRacingRegistrationsMakeOneAccount(t *testing.T) {
	sitetest.EachCluster(t, func(t *testing.T, nodes [2]*sitetest.Site) {
		names := []string{"cannon", "CANNON", "cann\u043en", "Cannon"}
		oneName := atOnce(len(names), func(i int) *sitetest.Response {
			return nodes[i%2].Visitor().Post("/accounts", credentials(names[i]))
		})
		sitetest.Expect(t, "accounts for one name", successes(oneName), 1)

		guest := nodes[0].Guest()
		oneGuest := atOnce(2, func(i int) *sitetest.Response {
			return guest.At(nodes[i].URL).Post("/accounts", credentials(fmt.Sprint("horse ", i)))
		})
		for _, response := range oneGuest {
			if response.Status != 201 {
				response.Refused(409, "registered")
			} else if session := sitetest.Read[server.Identity](response); signIn(nodes[0], session.Name).id != session.ID {
				t.Errorf("%s lost the account", session.Name)
			}
		}
	})
}

func TestSigningOutEndsOneSession(t *testing.T) {
	site := sitetest.New(t)
	laptop, phone := register(site, "red-player"), signIn(site, "red-player")
	cookie := remove(phone.Client, "/sessions/current").OK().Header.Get("Set-Cookie")
	if !strings.Contains(cookie, "Max-Age=0") {
		t.Errorf("the cookie stays: %s", cookie)
	}
	phone.Get("/me").Refused(401, "sign-in")
	laptop.Get("/me").OK()
	remove(phone.Client, "/sessions/current").OK()
}

func TestGuessingOneNameDoesNotStopTheClub(t *testing.T) {
	site := sitetest.New(t)
	register(site, "red-player")
	register(site, "black-player")
	visitor := site.Visitor()
	for i := range 10 {
		spelling := []string{"red-player", "RED-PLAYER", " red-player"}[i%3]
		visitor.Post("/sessions", object{"name": spelling, "password": "a wrong one"}).Refused(403, "wrong-credentials")
	}
	visitor.Post("/sessions", credentials("red-player")).Refused(429, "too-often")

	for i := range 300 {
		visitor.Post("/sessions", credentials(fmt.Sprint("mistyped ", i))).Refused(403, "wrong-credentials")
	}
	signIn(site, "black-player")
	site.Advance(time.Minute)
	signIn(site, "red-player")
}
