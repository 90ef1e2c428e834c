package gameapi_test

import (
	"path"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

func TestALimitNeverCutsOffTheMostUrgentGame(t *testing.T) {
	site := sitetest.New(t)
	me, other := site.Guest(), site.Guest()
	start := func(days int) string {
		return path.Base(sitetest.StartGame(me, other, object{"clock": object{"days": days}}))
	}
	start(14)
	first, second := start(1), start(3)
	start(7)

	for query, want := range map[string]struct {
		game  string
		count int
	}{
		"?limit=1":                 {first, 4},
		"?limit=1&except=" + first: {second, 3},
		"?limit=1&except=another":  {first, 4},
	} {
		var waiting gameapi.WaitingGames
		me.Get("/me/waiting-games" + query).Into(&waiting)
		if len(waiting.Games) != 1 || waiting.Games[0].ID != want.game || waiting.Count != want.count {
			t.Errorf("%s gave %+v, want %+v", query, waiting, want)
		}
	}
}
