package gameapi_test

import (
	"path"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/play"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func idOf(client *sitetest.Client) int64 {
	var me server.Identity
	client.Get("/me").Into(&me)
	return me.ID
}

func TestAGameByLinkAllowsEverything(t *testing.T) {
	b := newTable(sitetest.New(t), nil)
	view := b.red.Get(b.path + "?threats=true").Game()
	want := gameapi.GamePermissions{Hints: true, Takebacks: true, Abort: true, EngineHelp: true, Holidays: true, NoShow: "abort"}
	if view.Origin != "link" || view.Permissions != want {
		t.Errorf("the game is from %q and allows %+v", view.Origin, view.Permissions)
	}
	if len(view.Threats) != 4 {
		t.Errorf("each cannon attacks a horse, but the threats are %+v", view.Threats)
	}
}

func TestAnUnratedGameRefusesWhatItForbids(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		b := table{red: site.Guest(), black: site.Guest()}
		red, black, terms := idOf(b.red), idOf(b.black), game.Standard()
		terms.Origin, terms.Permissions = game.FromTournament, game.Permissions{NoShow: game.NoShowForfeits}
		must.Succeed(t, site.DB.Write(t.Context(), func(tx *store.Tx) error {
			id, err := site.Games.Pair(t.Context(), tx, terms, red, black)
			b.path = "/games/" + id
			return err
		}))
		view := b.play("h2e2")
		if view.Rated || view.Origin != "tournament" || view.Permissions != (gameapi.GamePermissions{NoShow: "forfeit"}) {
			t.Errorf("the game is shown as %+v", view.GameHeader)
		}

		b.black.Post(b.path+"/hint", object{}).Refused(403, "not-allowed")
		b.red.Post(b.path+"/takeback", object{}).Refused(403, "not-allowed")
		b.black.Post(b.path+"/abort", object{}).Refused(403, "not-allowed")
		b.black.Get("/explorer?moves=h2e2").Refused(403, "not-allowed")
		b.black.Post("/reviews", object{"game": path.Base(b.path)}).Refused(403, "not-allowed")
		b.black.Post("/games", object{"opponent": "computer", "fen": view.FEN}).Refused(403, "not-allowed")
		if threats := site.Visitor().Get(b.path + "?threats=true").Game().Threats; threats != nil {
			t.Errorf("a spectator is shown %+v", threats)
		}

		b.black.Post(b.path+"/resign", object{}).OK()
		b.black.Get("/explorer?moves=h2e2").OK()
		b.black.Post(b.path+"/rematch", object{}).Refused(403, "not-allowed")
	})
}

func TestAResultFromARealBoardCountsWithOrWithoutMoves(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		red := site.Guest()
		played := play.RealBoardResult{Terms: game.Standard(), Red: idOf(red), Black: idOf(site.Guest()), Result: xiangqi.RedWins}
		for _, played.Moves = range [][]xiangqi.Move{nil, xiangqi.Start().LegalMoves()[:1]} {
			var id string
			must.Succeed(t, site.DB.Write(t.Context(), func(tx *store.Tx) (err error) {
				id, err = site.Games.EnterResult(t.Context(), tx, played)
				return err
			}))
			view := red.Get("/games/" + id).Game()
			if !view.RealBoard || view.Status != game.Finished || view.Result != "1-0" || view.Ply != len(played.Moves) {
				t.Errorf("the game is shown as %+v, %+v", view.GameHeader, view.GameProgress)
			}
			red.Get("/games/" + id + "/download").OK()
		}

		var totals store.Totals
		red.Get("/stats").Into(&totals)
		own, err := site.Club.Statistics(t.Context(), club.StatisticsFilter{Player: played.Red, Opponent: game.Friend})
		must.Succeed(t, err)
		inLibrary, err := site.Library.CountAfter(t.Context(), 0)
		must.Succeed(t, err)
		if totals != (store.Totals{Red: 2}) || own.Total.Won != 2 || inLibrary != 1 {
			t.Errorf("the site counts %+v, the player %+v and the library %d", totals, own.Total, inLibrary)
		}
	})
}
