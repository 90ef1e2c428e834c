package analysisapi_test

import (
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/analysisapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

func TestMyMistakes(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		mistakesOf := func(client *sitetest.Client) (mine analysisapi.MyMistakes) {
			client.Get("/me/mistakes").Into(&mine)
			return mine
		}
		pageOf := func(client *sitetest.Client) string { return string(client.Get(site.URL + "/mistakes").OK().Body) }
		red, black := site.Guest(), site.Guest()
		for _, client := range []*sitetest.Client{red, site.Visitor()} {
			if !strings.Contains(pageOf(client), "None of your games") {
				t.Error("the page does not say what to do without reviews")
			}
		}

		path := sitetest.StartGame(red, black, object{"fen": facingChariots})
		id := sitetest.Play(path, red, black, blunderMoves).ID
		red.Post(path+"/resign", object{}).OK()
		black.Post("/reviews", object{"game": id}).OK()
		finished(t, black, id)

		// The guest's game follows them into the account.
		var session struct{ Token string }
		account := object{"name": "red-player", "password": "across the river"}
		site.Visitor().Post("/accounts", account).OK()
		red.Post("/sessions", account).Into(&session)
		red.Token = session.Token

		mine := mistakesOf(red)
		endgame := mine.Phases[2]
		if mine.Games != 1 || endgame.Moves != 1 || endgame.Blunders != 1 || len(endgame.Worst) != 1 {
			t.Fatalf("Red's mistakes are %+v", mine)
		}
		if page := pageOf(red); !strings.Contains(page, "/review/"+id+"?ply=1&amp;side=red") ||
			!strings.Contains(page, "You lose the most in the endgame.") || !strings.Contains(page, "Move 1 against Guest") {
			t.Errorf("the page does not lead to the blunder: %s", page)
		}
		if theirs := mistakesOf(black); theirs.Games != 1 || theirs.Phases[2].Blunders != 0 {
			t.Errorf("Black's mistakes are %+v", theirs)
		}
		if strangers := mistakesOf(site.Guest()); strangers.Games != 0 {
			t.Errorf("a stranger's mistakes are %+v", strangers)
		}
	})
}
