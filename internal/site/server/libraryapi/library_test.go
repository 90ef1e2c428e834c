package libraryapi_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"mime/multipart"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/libraryapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const twoGames = `[Red "呂欽"]
[Black "<b>black-player</b>"]
[Date "1998.1.12"]
[Result "1-0"]

1. h2e2 {中炮} h9g7 2. h0g2 b9c7 3. a3a4

[Red "许银川"]
[Black "胡荣华"]
[Result "1/2-1/2"]

1. h2e2 b9c7 2. h0g2 h9g7 3. a3a4 a6a5
`

func upload(client *sitetest.Client, text string) (state libraryapi.ImportState) {
	client.Post("/library/imports", []byte(text)).Into(&state)
	return state
}

func explore(client *sitetest.Client, query string) (view libraryapi.ExplorerView) {
	client.Get("/explorer?" + query).Into(&view)
	return view
}

func find(client *sitetest.Client, query string) []libraryapi.LibraryGame {
	var page libraryapi.LibraryPage
	client.Get("/library/games?" + query).Into(&page)
	return page.Found
}

func rename(t *testing.T, site *sitetest.Site, game, column, name string) {
	t.Helper()
	_, err := site.DB.Exec(t.Context(), `UPDATE users SET name = ? WHERE id = (SELECT `+column+` FROM games WHERE id = ?)`,
		name, strings.TrimPrefix(game, "/games/"))
	if err != nil {
		t.Fatal(err)
	}
}

func TestExplorerAndSearch(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		visitor := site.Visitor()
		if view := explore(visitor, "moves=h2e2"); !view.Empty || view.Moves == nil || view.Opening.Chinese != "中炮局" {
			t.Errorf("the empty explorer shows %+v", view)
		}
		upload(site.Guest(), twoGames)

		view := explore(visitor, "moves=h2e2,b9c7,h0g2,h9g7")
		moves, _ := json.Marshal(view.Moves)
		if want := `[{"move":"a3a4","text":"P9+1","games":2,"red":1,"black":0,"draw":1}]`; string(moves) != want {
			t.Errorf("the moves are %s", moves)
		}
		// This position has no name of its own, and comes without its moves.
		fen := "fen=" + url.QueryEscape(explore(visitor, "moves=h2e2,b9c7,h0g2,h9g7,a3a4").FEN)
		view = explore(visitor, fen+"&lang=zh-Hant")
		if view.Games != 2 || view.Opening.Chinese != "中炮對屏風馬" || view.Examples[0].Ply != 5 {
			t.Errorf("the position shows %+v", view)
		}
		if found := find(visitor, fen+"&player="+url.QueryEscape("吕钦")); len(found) != 1 || found[0].Date != "1998-01-12" {
			t.Errorf("the search found %+v", found)
		}

		if file := string(visitor.Get("/library/games/1/download").OK().Body); !strings.Contains(file, "{中炮}") {
			t.Errorf("the download lost its comment: %s", file)
		}
		if page := string(visitor.Get(site.URL + "/library").OK().Body); !strings.Contains(page, "&lt;b&gt;black-player") {
			t.Error("the page does not show the name as text")
		}
		visitor.Get("/library/games/3").Refused(404, "not-found")
		visitor.Get("/explorer?fen=nonsense").Refused(422, "bad-position")
		visitor.Get("/explorer?moves=h2h8").Refused(422, "illegal-move")
		visitor.Get("/library/games?from=2/8/2009").Refused(422, "bad-date")
		visitor.Get("/library/games?ecco=Z1").Refused(422, "bad-ecco")
	})
}

func TestUploadReportIsTranslated(t *testing.T) {
	var state libraryapi.ImportState
	sitetest.New(t).Guest().Post("/library/imports?lang=et", []byte("1. h2e2 h9g7 )")).Into(&state)
	if len(state.Problems) != 1 || state.Problems[0].Detail != "Rida 1: See lõpusulg ei lõpeta ühtki varianti." {
		t.Errorf("the problems are %+v", state.Problems)
	}
}

func TestSiteGamesJoinTheLibrary(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		red, black := site.Guest(), site.Guest()
		var path string
		for range 2 {
			path = sitetest.StartGame(red, black, nil)
			sitetest.Play(path, red, black, "h2e2 h9g7")
			black.Post(path+"/resign", sitetest.Object{}).OK()
		}
		sitetest.Play(sitetest.StartGame(red, black, nil), red, black, "h2e2")
		if got := upload(red, string(red.Get(path+"/download").OK().Body)); got.Duplicates != 1 {
			t.Errorf("the game's own download gives %+v", got)
		}
		annotated := strings.Replace(string(red.Get(path+"/download?notation=iccs").OK().Body), "h2e2", "h2e2 {Mine.}", 1)
		upload(red, annotated)
		if kept := string(red.Get("/library/games/2/download").OK().Body); !strings.Contains(kept, "{Mine.}") {
			t.Errorf("the annotated download %s is kept as %s", annotated, kept)
		}
		if got := explore(red, "").Moves[0]; got.Games != 2 || got.Red != 2 {
			t.Errorf("two finished games count as %+v", got)
		}
		if got := explore(red, "source=imported").Games; got != 0 {
			t.Errorf("%d games count as imported", got)
		}

		if _, err := site.Games.Adjudicate(t.Context(), strings.TrimPrefix(path, "/games/"), xiangqi.Draw); err != nil {
			t.Fatal(err)
		}
		if got := explore(red, "").Moves[0]; got.Games != 2 || got.Draw != 1 {
			t.Errorf("after a correction they count as %+v", got)
		}

		rename(t, site, path, "black_id", "黑馬")
		if found := find(red, "side=black&player="+url.QueryEscape("黑马")); len(found) != 2 || found[0].Black != "黑馬" {
			t.Errorf("the new name finds %+v", found)
		}
		rename(t, site, path, "black_id", "")
		if found := find(red, "player="+url.QueryEscape("黑马")); len(found) != 0 {
			t.Errorf("an erased name finds %+v", found)
		}
	})
}

func TestAGuestsGamesFollowThemIntoAnAccount(t *testing.T) {
	site := sitetest.New(t)
	account := sitetest.Object{"name": "red-player", "password": "a long enough password"}
	site.Visitor().Post("/accounts", account).OK()
	red, black := site.Guest(), site.Guest()
	path := sitetest.StartGame(red, black, nil)
	sitetest.Play(path, red, black, "h2e2 h9g7")
	black.Post(path+"/resign", sitetest.Object{}).OK()
	if found := find(black, "player=red-player"); len(found) != 0 {
		t.Fatalf("before signing in, found %+v", found)
	}
	red.Post("/sessions", account).OK()
	if found := find(black, "player=red-player"); len(found) != 1 {
		t.Errorf("after signing in, found %+v", found)
	}
}

func TestNoLookingUpOnesOwnRatedGame(t *testing.T) {
	site := sitetest.New(t)
	red, black := site.Guest(), site.Guest()
	path := sitetest.StartGame(red, black, nil)
	fen := "fen=" + url.QueryEscape(sitetest.Play(path, red, black, "h2e2 h9g7").FEN)
	if _, err := site.DB.Exec(t.Context(), `UPDATE games SET rated = TRUE, allows_engine_help = FALSE`); err != nil {
		t.Fatal(err)
	}
	for _, route := range []string{"/explorer?", "/library/games?", "/library/export?"} {
		if got := red.Get(route + fen).Status; got != 403 {
			t.Errorf("%s answers a player with %d", route, got)
		}
		site.Guest().Get(route + fen).OK()
	}
}

func TestAnotherNodeSeesAnImport(t *testing.T) {
	storetest.EachTarget(t, func(t *testing.T, target string) {
		first, second := sitetest.Start(t, target, server.Options{}), sitetest.Start(t, target, server.Options{})
		before := explore(second.Visitor(), "").Games
		upload(first.Guest(), twoGames)
		if after := explore(second.Visitor(), "").Games; before != 0 || after != 2 {
			t.Errorf("it counts %d games, and then %d", before, after)
		}
	})
}

func TestUploadReportsAsItGoes(t *testing.T) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for _, file := range [][2]string{
		{"club/a.pgn", twoGames}, {"club/b.pgn", twoGames}, {"club/notes.txt", "Tea at five."},
		{"letter.txt", "Dear all"}, {"c.pgn", "1. h2e2 h9g7 2. e2e9"},
	} {
		part, _ := form.CreateFormFile("file", file[0])
		part.Write([]byte(file[1]))
	}
	form.Close()
	client := sitetest.New(t).Guest()
	client.Header.Set("Content-Type", form.FormDataContentType())
	client.Header.Set("Accept", "application/x-ndjson")

	client.Post("/library/imports", body.Bytes()[:body.Len()/2]).Refused(400, "broken-upload")
	var states []libraryapi.ImportState
	for line := range bytes.Lines(client.Post("/library/imports", body.Bytes()).OK().Body) {
		states = append(states, libraryapi.ImportState{})
		if err := json.Unmarshal(line, &states[len(states)-1]); err != nil {
			t.Fatal(err)
		}
	}
	last := states[len(states)-1]
	want := library.ImportReport{Added: 3, Duplicates: 2, Refused: 1, Damaged: 1, Skipped: 1}
	if states[0].Done || !last.Done || last.ImportReport != want {
		t.Fatalf("the states are %+v", states)
	}
	if got := fmt.Sprint(last.Problems); !strings.Contains(got, "club/notes.txt 0 skipped No game") ||
		!strings.Contains(got, "c.pgn 1 damaged Line 1 · Move 2, Red: ") {
		t.Errorf("the problems are %s", got)
	}
}

func TestOnlyOrganisersChangeTheLibrary(t *testing.T) {
	proxies := []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}
	site := sitetest.Start(t, storetest.SQLite(t), server.Options{TrustedProxies: proxies})
	admin, local, remote := site.Guest(), site.Guest(), site.Guest()
	admin.Header.Set("X-Forwarded-For", "192.0.2.1")
	remote.Header.Set("X-Forwarded-For", "192.0.2.2")

	site.Visitor().Post("/library/imports", []byte(twoGames)).Refused(401, "sign-in")
	remote.Post("/library/imports", []byte(twoGames)).Refused(403, "organisers-only")
	remote.Post("/puzzles/mining", sitetest.Object{"running": true}).Refused(403, "organisers-only")
	upload(local, twoGames)

	if _, err := site.DB.Exec(t.Context(), `UPDATE users SET name = 'organiser', admin = TRUE WHERE id = 1`); err != nil {
		t.Fatal(err)
	}
	local.Post("/library/imports", []byte(twoGames)).Refused(403, "organisers-only")
	upload(admin, twoGames)
}

func TestAnUndeclaredProxyMakesNobodyLocal(t *testing.T) {
	site := sitetest.New(t)
	for _, header := range []string{"X-Forwarded-For", "X-Forwarded-Proto", "Forwarded", "X-Real-IP", "Via"} {
		visitor := site.Guest()
		visitor.Header.Set(header, "192.0.2.1")
		visitor.Post("/library/imports", []byte(twoGames)).Refused(403, "organisers-only")
	}
}
