package pages_test

import (
	"path"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

func TestMyGamesAreInOrderAndSayHowTheyStand(t *testing.T) {
	site := sitetest.New(t)
	me, other := site.Guest(), site.Guest()
	resigned := func(loser *sitetest.Client) string {
		game := sitetest.StartGame(me, other, nil)
		sitetest.Play(game, me, other, "h2e2 h9g7")
		return loser.Post(game+"/resign", nil).Game().ID
	}
	myTurn, theirTurn := sitetest.StartGame(me, other, nil), sitetest.StartGame(other, me, nil)
	waiting := me.Post("/games", sitetest.Object{"opponent": "friend"}).Game().ID
	lost, won := resigned(me), resigned(other)
	aborted := me.Post(sitetest.StartGame(me, other, nil)+"/abort", nil).Game().ID
	want := [][2]string{
		{path.Base(myTurn), "Your turn"},
		{waiting, "Waiting"},
		{path.Base(theirTurn), "Red to move"},
		{aborted, "Aborted"},
		{won, "You won"},
		{lost, "You lost"},
	}

	var games pages.MyGames
	me.Get("/pages/home/games").Into(&games)
	if len(games.List.Keys) != len(want) || games.More {
		t.Fatalf("got the games %v, more: %v", games.List.Keys, games.More)
	}
	for i, key := range games.List.Keys {
		if key != want[i][0] || !strings.Contains(games.List.HTML[key], want[i][1]) {
			t.Errorf("game %d is %s, want %v", i, games.List.HTML[key], want[i])
		}
	}
	me.Get("/pages/home/games?limit=4").Into(&games)
	if len(games.List.Keys) != 4 || !games.More {
		t.Errorf("the first four games are %v, more: %v", games.List.Keys, games.More)
	}
}
