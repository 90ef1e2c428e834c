package analysisapi_test

import (
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/app"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/review"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/analysisapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// Red can take a free chariot with h2h7, and leaves its own to be taken instead.
const (
	facingChariots = "1nbakab2/9/7r1/p1p1p1p1p/9/9/P1P1P1P1P/7R1/9/1NBAKAB2 w - - 0 1"
	blunderMoves   = "d0e1 h7h2"
)

func finished(t *testing.T, client *sitetest.Client, id string) (view analysisapi.Review) {
	t.Helper()
	sitetest.Eventually(t, "the review is done", func() bool {
		client.Get("/reviews/" + id).Into(&view)
		return view.Status == review.Done
	})
	return view
}

func TestReviewOfASiteGame(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		red, black := site.Guest(), site.Guest()
		path := sitetest.StartGame(red, black, object{"fen": facingChariots})
		id := sitetest.Play(path, red, black, blunderMoves).ID
		red.Post("/reviews", object{"game": id}).Refused(409, "in-progress")
		red.Post(path+"/resign", object{}).OK()
		red.Post("/reviews", object{}).Refused(422, "which-game")
		red.Post("/reviews", object{"game": id, "library": 1}).Refused(422, "which-game")
		red.Post("/reviews", object{"tree": treeOf("")}).Refused(422, "no-moves")
		red.Post("/reviews", object{"game": id}).OK()

		view := finished(t, red, id)
		first := view.Moves[0]
		if first.Grade != review.Blunder || first.Reason != "Loses the chariot." || first.Best[0].Move != "h2h7" {
			t.Errorf("the blunder is judged as %+v", first)
		}
		if view.Score.Kind != "estimate" {
			t.Errorf("the start has the score %+v", view.Score)
		}
		if view.You != "red" || view.Red.Blunders != 1 || *view.Red.Accuracy >= *view.Black.Accuracy || first.Score.Chance >= view.Score.Chance {
			t.Errorf("the review is %+v", view)
		}
		var same analysisapi.Review
		red.Get("/library/games").OK() // takes the game in
		if red.Post("/reviews", object{"library": 1}).Into(&same); same.ID != id {
			t.Errorf("from the library the game has review %s, not %s", same.ID, id)
		}

		for move, want := range map[string]review.Grade{"h2h7": "", "d0e1": review.Blunder, "h2h1": review.Blunder} {
			var judged analysisapi.ReviewMove
			red.Post("/reviews/"+id+"/attempts", object{"ply": 0, "move": move}).Into(&judged)
			if judged.Move != move || judged.Grade != want {
				t.Errorf("trying %s gave %+v", move, judged)
			}
		}
		red.Post("/reviews/"+id+"/attempts", object{"ply": 0, "move": "h2g3"}).Refused(422, "illegal-move")
		red.Post("/reviews/"+id+"/attempts", object{"ply": 2, "move": "e1d0"}).Refused(422, "no-such-move")

		for address, want := range map[string]string{
			"/reviews/" + id + "/download?lang=zh-Hans": "丢车",
			"/reviews/" + id + "/download?format=html":  "Loses the chariot.",
			site.URL + "/analysis?review=" + id:         "R2+5 was better",
		} {
			page := strings.ReplaceAll(string(site.Visitor().Get(address).OK().Body), "&#43;", "+")
			if !strings.Contains(page, want) {
				t.Errorf("%s lacks %q", address, want)
			}
		}
	})
}

func TestAnotherNodeFinishesAReview(t *testing.T) {
	storetest.EachTarget(t, func(t *testing.T, target string) {
		first := sitetest.Start(t, target, server.Options{App: app.Options{EngineThreads: 1}})
		guest, tree := first.Guest(), treeOf(blunderMoves)
		tree.FEN = facingChariots
		var view analysisapi.Review
		// With its only engine taken, the first node claims the review and gets no further.
		err := first.Engines.Use(t.Context(), enginepool.Urgent, func(enginepool.Searcher) error {
			guest.Post("/reviews", object{"tree": tree}).Into(&view)
			guest.Get("/reviews/"+view.ID+"/download").Refused(409, "unfinished")
			sitetest.Eventually(t, "the review waits for the engine", func() bool { return first.Engines.Waiting() > 0 })
			first.Stop()
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
		second := sitetest.Start(t, target, server.Options{})
		if view = finished(t, guest.At(second.URL), view.ID); view.Red.Blunders != 1 {
			t.Errorf("the review is %+v", view)
		}
	})
}

func TestOnlyWhoeverAskedCanCancelAReview(t *testing.T) {
	site := sitetest.Start(t, storetest.SQLite(t), server.Options{App: app.Options{EngineThreads: 1}})
	asker, other := site.Guest(), site.Guest()
	viewOf := func(response *sitetest.Response) (view analysisapi.Review) {
		response.Into(&view)
		return view
	}
	var id string
	// With the only engine taken, the review cannot end by itself.
	must.Succeed(t, site.CPU.Run(t.Context(), enginepool.Urgent, func() error {
		asked := viewOf(asker.Post("/reviews", object{"tree": treeOf("h2e2")}))
		id = asked.ID
		cancel := "/reviews/" + id + "/cancel"
		site.Visitor().Post(cancel, object{}).Refused(401, "sign-in")
		other.Post("/reviews/unknown/cancel", object{}).Refused(404, "not-found")
		if seen := viewOf(other.Post(cancel, object{})); !asked.Waiting || seen.Waiting || seen.Status != review.Pending {
			t.Errorf("the asker sees %+v, and another %+v", asked, seen)
		}
		if left := viewOf(asker.Post(cancel, object{})); left.Waiting || left.Status != review.Cancelled {
			t.Errorf("the cancelled review is %+v", left)
		}
		return nil
	}))
	other.Post("/reviews", object{"review": id}).OK()
	finished(t, asker, id)
}
