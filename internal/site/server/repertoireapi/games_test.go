package repertoireapi_test

import (
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/repertoire"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

func TestOnlyAPlayerWithLinesSeesWhereAFinishedGameLeftThem(t *testing.T) {
	site := sitetest.New(t)
	red, black, watcher := site.Guest(), site.Guest(), site.Guest()
	for _, client := range []*sitetest.Client{red, black, watcher} {
		add(client, "red", "h2e2 h9g7 h0g2 i9h9")
	}
	game := sitetest.StartGame(red, black, nil)
	sitetest.Play(game, red, black, "b2e2 b9c7 b0c2 c6c5 a0b0 a9b9")
	sitetest.Expect(t, "during the game", departureOf(red, game), nil)

	black.Post(game+"/resign", object{}).OK()
	sitetest.Expect(t, "for a player with no lines for that side", departureOf(black, game), nil)
	sitetest.Expect(t, "for a watcher", departureOf(watcher, game), nil)
	sitetest.Expect(t, "for a stranger", departureOf(site.Visitor(), game), nil)
	left := departureOf(red, game)
	sitetest.Expect(t, "the place", []any{left.Side, left.Cause, left.Ply, left.Number}, []any{"red", repertoire.OpponentsMove, 3, 2})
	sitetest.Expect(t, "my line", spell(left.Expected), "a9b9")

	sequel := treeOf(spell(left.Sequel))
	sequel.FEN = left.FEN
	red.Post("/repertoire/red/lines", sequel).OK()
	sitetest.Expect(t, "lines with the sequel", linesOf(red, "red"), []string{"h2e2 h9g7 h0g2 i9h9", "h2e2 h9g7 h0g2 g6g5 i0h0"})
}

// startRated returns the path of a rated game.
func startRated(red, black *sitetest.Client, clock object) string {
	red.Post("/seeks", object{"rated": true, "clock": clock, "side": "red"}).OK()
	return "/games/" + sitetest.Read[struct{ Game string }](black.Post("/seeks", object{"rated": true, "clock": clock})).Game
}

func TestATurnBasedGameLeavesTheRepertoireOpen(t *testing.T) {
	site := sitetest.New(t)
	me, rival := enter(site.Visitor(), "/accounts", "test-me"), enter(site.Visitor(), "/accounts", "test-rival")
	const line = "h2e2 h9g7 h0g2 i9h9 i0h0"
	add(me, "red", line)
	sitetest.Play(startRated(me, rival, object{"days": 3}), me, rival, "h2e2 h9g7")

	sitetest.Expect(t, "lines", linesOf(me, "red"), []string{line})
	sitetest.Expect(t, "next moves", marksOf(me, "h2e2 h9g7").Red.Accepted, []string{"h0g2"})
	me.Get("/repertoire/export").OK()
	sitetest.Expect(t, "the analysis board's status", me.Get(site.URL+"/analysis?repertoire=red").Status, 200)
	d := newDrill(t, me, "red")
	d.answer("", "h2e2")
	d.answer("h2e2 h9g7", "b0c2", "h0g2")
	d.answer("h2e2 h9g7 h0g2 i9h9", "i0h0")
}

func TestARepertoireGivesNoHelpWithALiveRatedGame(t *testing.T) {
	site := sitetest.New(t)
	me, rival := enter(site.Visitor(), "/accounts", "test-me"), enter(site.Visitor(), "/accounts", "test-rival")
	add(me, "red", "h2e2 h9g7 h0g2 i9h9 i0h0", "c3c4 g6g5 b0c2")
	earlier := sitetest.StartGame(me, rival, nil)
	sitetest.Play(earlier, me, rival, "h2e2 h9g7 b0c2 i9h9")
	rival.Post(earlier+"/resign", object{}).OK()
	items := func() (all []string) {
		for _, item := range sitetest.Read[struct{ Items []struct{ Item string } }](me.Get("/sets/repertoire.red")).Items {
			all = append(all, item.Item)
		}
		return all
	}
	before := items()

	game := startRated(me, rival, object{"initial": 600})
	sitetest.Play(game, me, rival, "b2e2 b9c7")

	sitetest.Expect(t, "lines", linesOf(me, "red"), []string{"c3c4 g6g5 b0c2"})
	sitetest.Expect(t, "the reason names the game", strings.Contains(summaryOf(me).Red.Withheld, "test-rival"), true)
	sitetest.Expect(t, "next moves", len(marksOf(me, "h2e2 h9g7").Red.Accepted), 0)
	sitetest.Expect(t, "a move's mark", marksOf(me, "h2e2 h9g7 h0g2").Red.Nodes[2], "")
	sitetest.Expect(t, "an earlier game's departure", departureOf(me, earlier), nil)
	sitetest.Expect(t, "items", items(), []string{before[0], before[3]})
	me.Get("/sets/repertoire.red/items/"+before[2]).Refused(403, "rated-game")
	newDrill(t, me, "red").answer("", "h2e2") // which leads to a barred position
	me.Get("/repertoire/export").Refused(403, "rated-game")
	sitetest.Expect(t, "the download's status", me.Get(site.URL+"/repertoire/download").Status, 403)
	sitetest.Expect(t, "the analysis board's status", me.Get(site.URL+"/analysis?repertoire=red").Status, 403)

	rival.Post(game+"/resign", object{}).OK()
	sitetest.Expect(t, "items afterwards", items(), before)
	sitetest.Expect(t, "the departure afterwards", departureOf(me, earlier).Cause, repertoire.OwnMove)
}
