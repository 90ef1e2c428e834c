package analysisapi_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/review"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/analysisapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/tablesapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	// Red mates in two by moving the general, and draws by pushing the soldier.
	soldierWins = "4k4/9/4P4/9/9/9/9/9/9/3K5 w"
	fullGuard   = "2bak4/4a4/4b4/9/9/9/9/9/9/R2K5 w"
)

func probe(client *sitetest.Client, line object) (ending analysisapi.AnalysisEndgame) {
	client.Post("/analysis/endgame", line).Into(&ending)
	return ending
}

func resultsOf(ending analysisapi.AnalysisEndgame) string {
	var results []string
	for _, move := range ending.Moves {
		results = append(results, strings.TrimSpace(fmt.Sprint(move.Move, " ", move.Result, " ", move.Plies, " ", move.Caveat)))
	}
	return strings.Join(results, ", ")
}

func TestTheTablesListEveryMove(t *testing.T) {
	site := sitetest.Start(t, storetest.SQLite(t), sitetest.WithTables(t, "KP-K"))
	visitor := site.Visitor()
	for _, fen := range []string{xiangqi.StartFEN, fullGuard, "4k4/9/9/9/9/9/9/9/9/3K5 w"} {
		if got := probe(visitor, object{"fen": fen}); got.State != "missing" || len(got.Moves) > 0 {
			t.Errorf("%s: got %+v", fen, got)
		}
	}
	if got := probe(visitor, object{"fen": soldierWins}); got.State == "missing" || got.Class != "KP-K" {
		t.Fatalf("at first: got %+v", got)
	}
	sitetest.Await(visitor.Dial("/tables/KP-K/socket"), "progress", func(p tablesapi.TableProgress) bool { return p.State == "ready" })

	for want, line := range map[string]object{
		"d0e0 win 3, d0d1 win 3, e7f7 win 5, e7d7 win 7, e7e8 draw 0": {"fen": soldierWins},
		"e7f7 win 5, e7d7 win 7 move-limit":                           {"fen": soldierWins + " - - 94 60"},
		"d0d1 win 3, e7f7 win 5 move-limit":                           {"fen": soldierWins + " - - 92 60", "moves": strings.Fields("d0d1 e9f9 d1d0 f9e9")},
		"d0e0 draw 0":                                                 {"fen": soldierWins + " - - 99 60"},
		"e7f7 win 5, e7d7 win 7, e7e8":                                {"fen": soldierWins + " - - 99 60", "rules": "cxa"},
	} {
		if got := resultsOf(probe(visitor, line)); !strings.Contains(got, want) {
			t.Errorf("%v: got %s, want %s", line, got, want)
		}
	}
	visitor.Post("/analysis/endgame", object{"fen": soldierWins, "moves": []string{"e7e6"}}).Refused(422, "illegal-move")
}

func TestAChariotAgainstTheFullGuardIsADraw(t *testing.T) {
	site := sitetest.Start(t, storetest.SQLite(t), sitetest.WithTables(t, "KR-KAABB"))
	site.AwaitTables("KR-KAABB")
	lines := ask(site.Guest().Dial("/analysis/socket"), 1, object{"fen": fullGuard}, "lines").Lines
	if want := (analysisapi.AnalysisScore{Kind: "tablebase", Chance: 0.5}); lines[0].Score != want {
		t.Errorf("got %+v", lines[0].Score)
	}
}

func TestARatedGameGetsNoHelpFromTheTables(t *testing.T) {
	site := sitetest.Start(t, storetest.SQLite(t), sitetest.WithTables(t, "KP-K"))
	site.AwaitTables("KP-K")
	red, black := site.Guest(), site.Guest()
	redID, blackID := idOf(red), idOf(black)
	terms := game.Standard()
	terms.MakeRated()
	terms.Time.Days = 3
	var err error
	terms.Start, err = xiangqi.ParseFEN(soldierWins)
	must.Succeed(t, err)
	write(t, site, func(tx *store.Tx) error {
		for id, name := range map[int64]string{redID: "red-player", blackID: "black-player"} {
			if err := tx.UpdateUser(t.Context(), &store.User{ID: id, Name: name}); err != nil {
				return err
			}
		}
		_, err := site.Games.Pair(t.Context(), tx, terms, redID, blackID)
		return err
	})
	red.Post("/analysis/endgame", object{"fen": soldierWins}).Refused(403, "rated-game")
	black.Post("/analysis/endgame", object{"fen": soldierWins, "moves": []string{"d0d1"}}).Refused(403, "rated-game")
	if got := probe(site.Guest(), object{"fen": soldierWins}); len(got.Moves) == 0 {
		t.Errorf("a spectator got %+v", got)
	}
}

// spoiltWin dawdles, which keeps the win, and then gives the soldier away.
func spoiltWin() *analysis.Tree {
	tree := treeOf("e7d7 e9f9 d7d8 f9f8 d8e8")
	tree.FEN = soldierWins
	return tree
}

func expectSpoiltWin(t *testing.T, view analysisapi.Review) {
	t.Helper()
	for ply, move := range view.Moves {
		if graded := move.Grade != ""; move.Score.Kind != "tablebase" || graded != (ply == 4) {
			t.Errorf("ply %d is judged as %+v, %+v", ply, move, move.Score)
		}
	}
	if slip := view.Moves[4]; slip.Grade != review.Blunder || slip.Cause != review.WinToDraw || view.Outdated {
		t.Errorf("the slip is judged as %+v", slip)
	}
}

func TestAReviewWaitsForTheTablesAndMarksTheSlip(t *testing.T) {
	site := sitetest.Start(t, storetest.SQLite(t), sitetest.WithTables(t, "KP-K"))
	guest := site.Guest()
	var view analysisapi.Review
	guest.Post("/reviews", object{"tree": spoiltWin()}).Into(&view)
	view = finished(t, guest, view.ID)
	expectSpoiltWin(t, view)

	for _, move := range probe(guest, object{"fen": view.Moves[3].FEN}).Moves {
		var judged analysisapi.ReviewMove
		guest.Post("/reviews/"+view.ID+"/attempts", object{"ply": 4, "move": move.Move}).Into(&judged)
		if solves := judged.Grade == ""; solves != (move.Result == "win") {
			t.Errorf("trying %s, a %s, gave %+v", move.Move, move.Result, judged)
		}
	}
	guest.Post("/reviews/"+view.ID+"/attempts", object{"ply": 4, "move": "d8d7"}).Refused(422, "illegal-move")
	for _, format := range []string{"pgn", "html"} {
		file := guest.Get("/reviews/" + view.ID + "/download?format=" + format).OK().Body
		if !strings.Contains(strings.Join(strings.Fields(string(file)), " "), "Throws away the win") {
			t.Errorf("the %s file does not name the slip", format)
		}
	}
}

func TestAReviewFromBeforeTheTablesIsMendedOnRequest(t *testing.T) {
	storetest.EachTarget(t, func(t *testing.T, target string) {
		earlier := sitetest.Start(t, target, sitetest.WithTables(t))
		guest := earlier.Guest()
		var view analysisapi.Review
		guest.Post("/reviews", object{"tree": spoiltWin()}).Into(&view)
		if view = finished(t, guest, view.ID); view.Outdated {
			t.Error("the review is outdated on a site with no tables")
		}
		earlier.Stop()

		guest = guest.At(sitetest.Start(t, target, sitetest.WithTables(t, "KP-K")).URL)
		if view = finished(t, guest, view.ID); !view.Outdated || view.Score.Kind == "tablebase" {
			t.Errorf("the stored review is now %+v", view)
		}
		guest.Post("/reviews", object{"review": view.ID}).OK()
		expectSpoiltWin(t, finished(t, guest, view.ID))
	})
}
