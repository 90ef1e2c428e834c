package libraryapi_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

func TestASiteGameIsNamedAsItGrowsAndThenFound(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		players := []*sitetest.Client{site.Guest(), site.Guest()}
		path := sitetest.StartGame(players[0], players[1], nil)
		if body := string(players[0].Get(path).OK().Body); strings.Contains(body, `"opening"`) {
			t.Errorf("a game with no moves has an opening: %s", body)
		}
		var openings []gameapi.Opening
		for ply, move := range []string{"b2e2", "h7e7"} {
			var view gameapi.GameView
			players[ply].Post(path+"/moves?lang=zh-Hans", sitetest.Object{"ply": ply, "move": move}).Into(&view)
			openings = append(openings, view.Opening)
		}
		if openings[0].Code != "B00" || openings[1] != (gameapi.Opening{Code: "D50", Name: "中炮对列炮"}) {
			t.Errorf("the game is named %v", openings)
		}
		players[0].Post(path+"/resign", sitetest.Object{}).OK()

		for _, text := range []string{"D50", "d", "C00-D55", "Nghịch Pháo"} {
			if found := find(players[0], "ecco="+url.QueryEscape(text)); len(found) != 1 || found[0].Opening.Code != "D50" {
				t.Errorf("%s finds %+v", text, found)
			}
		}
		for _, download := range []string{path + "/download", "/library/games/1/download"} {
			const tags = "[ECCO \"D50\"]\n[Opening \"Central Cannon vs Opposite-Direction Cannons\"]"
			if file := string(players[0].Get(download).OK().Body); !strings.Contains(file, tags) {
				t.Errorf("%s is %s", download, file)
			}
		}
	})
}

func TestAFileKeepsItsOwnOpeningBesideOurs(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		const tags = "[ECCO \"C01\"]\n[Opening \"屏風馬\"]\n"
		visitor := site.Guest()
		upload(visitor, tags+"\n1. h2e2 h9g7 2. h0g2 b9c7 *")
		found := find(visitor, "ecco=C01&lang=et")
		if len(found) != 1 || found[0].ECCO != "C01" || found[0].Opening.Code != "C00" || found[0].Opening.Name != "Keskkahur vs sirmratsud" {
			t.Errorf("the search found %+v", found)
		}
		page := string(visitor.Get(site.URL + "/library?ecco=C00").OK().Body)
		if !strings.Contains(page, "C00</b> Central Cannon vs Screen Horses") || !strings.Contains(page, "Recorded as C01") {
			t.Errorf("the page lacks one of the codes: %s", page)
		}
		if file := string(visitor.Get("/library/games/1/download").OK().Body); !strings.Contains(file, tags) {
			t.Errorf("the download is %s", file)
		}
	})
}

func TestTheExplorerAndAnalysisNameTheLineAndNotThePosition(t *testing.T) {
	visitor := sitetest.New(t).Guest()
	upload(visitor, "1. h2e2 h9g7 2. h0g2 b9c7 *")
	for moves, want := range map[string][2]string{"h2e2,h9g7,h0g2": {"B05", "C00"}, "h0g2,h9g7,b2e2": {"A40"}, "h2e2,h9g7": {"B05"}} {
		view := explore(visitor, "moves="+moves)
		got := [2]string{view.Opening.Code}
		if len(view.Moves) > 0 && view.Moves[0].Opening != nil {
			got[1] = view.Moves[0].Opening.Code
		}
		var position struct{ Opening gameapi.Opening }
		visitor.Post("/analysis/position", sitetest.Object{"add": strings.Split(moves, ",")}).Into(&position)
		if got != want || position.Opening.Code != want[0] {
			t.Errorf("%s is explored as %q and analysed as %q, want %q", moves, got, position.Opening.Code, want)
		}
	}
	bare := explore(visitor, "fen="+url.QueryEscape(explore(visitor, "moves=h2e2,h9g7,h0g2").FEN))
	if bare.Opening.Code != "B05" || bare.Moves[0].Opening.Code != "C00" {
		t.Errorf("a position without its moves shows %+v", bare)
	}
}

func TestAMainOpeningsPositionIsNamedWithoutGames(t *testing.T) {
	visitor := sitetest.New(t).Visitor()
	for moves, want := range map[string]string{"h2e2": "B00", "h2e2,b7e7": "D50", "g3g4,h7g7": "E10"} {
		bare := explore(visitor, "fen="+url.QueryEscape(explore(visitor, "moves="+moves).FEN))
		if bare.Opening == nil || bare.Opening.Code != want {
			t.Errorf("the position after %s is named %+v, not %s", moves, bare.Opening, want)
		}
	}
}
