package clubapi_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/clubapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

func newAPIClient(owner member) *sitetest.Client {
	program := owner.At(owner.URL)
	program.Token = sitetest.Read[clubapi.TokenSecret](owner.Post("/account/tokens", object{"label": "my\x00 bot", "password": password})).Token
	return program
}

func TestTokensWorkUntilTheirOwnerRevokesThem(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		browser := site.Visitor()
		browser.Header.Set("User-Agent", "Mozilla/5.0 (Linux; Android 15) Chrome/140.0 Mobile Safari/537.36")
		owner, other := enter(browser, "/accounts", credentials("red-player")), register(site, "black-player")
		program := newAPIClient(owner)
		sitetest.Expect(t, "the token's user", sitetest.Read[server.Identity](program.Get("/me")).ID, owner.id)
		program.Post("/account/tokens", object{"label": "more", "password": "a guess"}).Refused(403, "wrong-password")

		tokens := sitetest.Read[clubapi.TokenList](owner.Get("/account/tokens")).Tokens
		var described []string
		for _, token := range tokens {
			described = append(described, fmt.Sprint(token.Kind, ": ", token.Label, ", ", token.Current))
		}
		if want := []string{"api: my bot, false", "session: Chrome · Android, true"}; !slices.Equal(described, want) {
			t.Fatalf("got %q, want %q", described, want)
		}

		path := fmt.Sprint("/account/tokens/", tokens[0].ID)
		remove(other.Client, path).Refused(404, "not-found")
		program.Get("/me").OK()
		remove(owner.Client, path).OK()
		program.Get("/me").Refused(401, "sign-in")
	})
}

func TestChangingThePasswordEndsEverythingElse(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		laptop, phone := register(site, "red-player"), signIn(site, "red-player")
		program := newAPIClient(laptop)
		laptop.Post("/account/password", object{"password": "a guess", "newPassword": "a new one"}).Refused(403, "wrong-password")
		laptop.Post("/account/password", object{"password": password, "newPassword": "short"}).Refused(422, "password-length")
		phone.Get("/me").OK()

		laptop.Post("/account/password", object{"password": password, "newPassword": "a new one"}).OK()
		laptop.Get("/me").OK()
		phone.Get("/me").Refused(401, "sign-in")
		program.Get("/me").Refused(401, "sign-in")
		site.Visitor().Post("/sessions", credentials("red-player")).Refused(403, "wrong-credentials")
		site.Visitor().Post("/sessions", object{"name": "red-player", "password": "a new one"}).OK()
	})
}

func TestAnExportHoldsAllMyGamesAndReadsBack(t *testing.T) {
	site := sitetest.New(t)
	red, black := register(site, "紅方"), site.Guest()
	const games = 205 // more than one batch
	for i := range games {
		path := sitetest.StartGame(red.Client, black, nil)
		if i == 0 {
			sitetest.Play(path, red.Client, black, "h2e2 h9g7")
		}
		finish(path, red.Client, black, "1-0")
	}
	red.Post("/games", object{"opponent": "friend"}).OK()
	finish(sitetest.StartGame(black, site.Guest(), nil), black, nil, "0-1")

	count, plies := 0, 0
	for entry, err := range format.Read(bytes.NewReader(red.Get("/account/games").OK().Body), format.ReadOptions{}) {
		if err != nil {
			t.Fatal(err)
		}
		sitetest.Expect(t, "the result", entry.Game.Result, "1-0")
		count++
		plies += len(entry.Game.MainLine())
	}
	sitetest.Expect(t, "games in PGN", count, games)
	sitetest.Expect(t, "plies in PGN", plies, 2)
	sitetest.Expect(t, "games in JSON", bytes.Count(red.Get("/account/games?format=json").OK().Body, []byte("紅方")) >= games, true)
}

func TestDeletingAnAccountLeavesOnlyAGuestsGames(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		leaver, stayer := register(site, "red-player"), register(site, "black-player")
		finished := "/games/" + playRated(leaver, stayer, "1-0").ID
		leaver.Post(finished+"/rematch", object{}).OK()
		ongoing := startRated(leaver, stayer, turnBased)
		sitetest.Play(ongoing, leaver.Client, stayer.Client, "h2e2 h9g7")
		seek(leaver.Client, object{"clock": turnBased})
		seek(stayer.Client, object{"clock": blitz, "opponent": leaver.name})

		leaver.Post("/account/deletion", object{"password": "a guess"}).Refused(403, "wrong-password")
		sitetest.Expect(t, "the game after a refusal", stayer.Get(ongoing).Game().Status, "playing")
		leaver.Post("/account/deletion", object{"password": password}).OK()

		leaver.Get("/me").Refused(401, "sign-in")
		stayer.Get(leaver.path()).Refused(404, "no-player")
		stayer.Post(finished+"/rematch", object{}).Refused(409, "opponent-gone")
		sitetest.Expect(t, "the name in a game", stayer.Get(finished).Game().Players.Red.Name, "Guest")
		sitetest.Expect(t, "the unfinished game", stayer.Get(ongoing).Game().Result, "0-1")
		sitetest.Expect(t, "the opponent's rated games", stayer.profile().Ratings[0].Games, 2)
		lobby := lobbyOf(stayer.Client)
		sitetest.Expect(t, "seeks", len(lobby.Open)+len(lobby.Mine), 0)
		sitetest.Expect(t, "leaders", len(sitetest.Read[clubapi.Leaderboard](stayer.Get("/leaderboard?speed=correspondence")).Leaders), 1)
		sitetest.Expect(t, "the ratings of the name's next owner", len(register(site, "red-player").profile().Ratings), 0)
	})
}
