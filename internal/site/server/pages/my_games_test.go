package pages_test

import (
	"path"
	"regexp"
	"slices"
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
	alone := me.Post("/games", sitetest.Object{"opponent": "self"}).Game().ID
	myTurn, theirTurn := sitetest.StartGame(me, other, nil), sitetest.StartGame(other, me, nil)
	waiting := me.Post("/games", sitetest.Object{"opponent": "friend"}).Game().ID
	lost, won := resigned(me), resigned(other)
	aborted := me.Post(sitetest.StartGame(me, other, nil)+"/abort", nil).Game().ID
	var games pages.MyGames
	me.Get("/pages/home/games").Into(&games)
	expectRows(t, games.Waiting, [][2]string{{path.Base(myTurn), "Your turn"}})
	expectRows(t, games.List, [][2]string{
		{alone, "Red to move"},
		{waiting, "Waiting"},
		{path.Base(theirTurn), "Red to move"},
		{aborted, "Aborted"},
		{won, "You won"},
		{lost, "You lost"},
	})
	if games.More || games.MoreWaiting {
		t.Errorf("more games are promised: %+v", games)
	}
	me.Get("/pages/home/games?limit=4").Into(&games)
	if len(games.List.Keys) != 4 || !games.More {
		t.Errorf("the first four games are %v, more: %v", games.List.Keys, games.More)
	}
}

func TestHomeLeadsWithTheMostUrgentOfManyGames(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		me, other := site.Guest(), site.Guest()
		start := func(red, black *sitetest.Client, days int) string {
			return path.Base(sitetest.StartGame(red, black, sitetest.Object{"clock": sitetest.Object{"days": days}}))
		}
		theirs := start(other, me, 1)
		start(me, other, 14)
		urgent := start(me, other, 1)
		for range 13 {
			start(me, other, 3)
		}

		var games pages.MyGames
		me.Get("/pages/home/games?waitingLimit=1&limit=1").Into(&games)
		expectRows(t, games.Waiting, [][2]string{{urgent, "data-deadline"}})
		expectRows(t, games.List, [][2]string{{theirs, "Red to move"}})
		if games.WaitingCount != 15 || !games.MoreWaiting || games.More {
			t.Errorf("got %+v", games)
		}

		// The page comes with the rows that its script would fetch.
		me.Get("/pages/home/games").Into(&games)
		var onPage []string
		for _, match := range regexp.MustCompile(`data-key="(.+?)"`).FindAllSubmatch(me.Get(site.URL+"/").OK().Body, -1) {
			onPage = append(onPage, string(match[1]))
		}
		if want := append(games.Waiting.Keys, theirs); !slices.Equal(onPage, want) || onPage[0] != urgent {
			t.Errorf("the page has %v, want %v", onPage, want)
		}
	})
}

func expectRows(t *testing.T, list pages.LiveList, want [][2]string) {
	t.Helper()
	if len(list.Keys) != len(want) {
		t.Fatalf("%s has %v, want %v", list.Name, list.Keys, want)
	}
	for i, key := range list.Keys {
		if key != want[i][0] || !strings.Contains(list.HTML[key], want[i][1]) {
			t.Errorf("row %d of %s is %s, want %v", i, list.Name, list.HTML[key], want[i])
		}
	}
}
