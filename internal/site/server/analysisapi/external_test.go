package analysisapi_test

import (
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/enginetest"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/external/externaltest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/app"
	"github.com/chuhe-xiangqi/chuhe/internal/site/review"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/analysisapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

func startWithEngines(t *testing.T, target string, habits ...enginetest.Habit) *sitetest.Site {
	return sitetest.Start(t, target, server.Options{App: app.Options{ExternalEngines: externaltest.Programs(t, habits...)}})
}

func TestAnalysisByAnExternalEngine(t *testing.T) {
	site := startWithEngines(t, storetest.SQLite(t), enginetest.CrashesOnce, enginetest.CheatsInLine)
	socket := site.Guest().Dial("/analysis/socket")
	request := func(engine string) object { return object{"engine": engine, "moves": []string{"h2e2"}, "lines": 3} }

	for id, want := range [][2]string{
		{"crashes-once", "engine-crashed"},
		{"cheats-in-line", "engine-illegal-move"},
		{"/bin/sh", "unknown-engine"},
	} {
		if problem := ask(socket, id, request(want[0]), "problem").Problem; problem.Code != want[1] || !strings.Contains(problem.Detail, want[0]) {
			t.Errorf("%s gave %+v", want[0], problem)
		}
	}
	// It has no option for more lines.
	if lines := ask(socket, 9, request("crashes-once"), "lines").Lines; len(lines) != 1 {
		t.Errorf("after its restart the engine gave %+v", lines)
	}
}

func TestEachEngineHasItsOwnReview(t *testing.T) {
	storetest.EachTarget(t, func(t *testing.T, target string) {
		site := startWithEngines(t, target, enginetest.CrashesOnce, enginetest.Crashes)
		red, black := site.Guest(), site.Guest()
		path := sitetest.StartGame(red, black, object{"fen": facingChariots})
		id := sitetest.Play(path, red, black, blunderMoves).ID
		red.Post(path+"/resign", object{}).OK()
		request := func(body object) (view analysisapi.Review) {
			red.Post("/reviews", body).Into(&view)
			return view
		}
		red.Post("/reviews", object{"game": id, "engine": "absent"}).Refused(422, "unknown-engine")

		theirs := finished(t, red, request(object{"game": id, "engine": "crashes-once"}).ID)
		ours := finished(t, red, request(object{"review": theirs.ID, "engine": ""}).ID)
		if theirs.Engine != "crashes-once" || theirs.SiteGame != id || ours.ID != id || ours.Engine != "" {
			t.Errorf("the reviews are %s by %q and %s by %q", theirs.ID, theirs.Engine, ours.ID, ours.Engine)
		}
		// The stand-in thinks every position level.
		if again := request(object{"review": theirs.ID}); again.ID != theirs.ID || again.Red.Blunders != 0 || ours.Red.Blunders != 1 {
			t.Errorf("Red is judged %+v by the stand-in and %+v by us", again.Red, ours.Red)
		}
		if record := string(red.Get("/reviews/" + theirs.ID + "/download").OK().Body); !strings.Contains(record, `[Annotator "crashes-once"]`) {
			t.Errorf("the record is\n%s", record)
		}

		broken := request(object{"game": id, "engine": "crashes"})
		sitetest.Eventually(t, "the review has failed", func() bool {
			red.Get("/reviews/" + broken.ID).Into(&broken)
			return broken.Status == review.Failed
		})
		if broken.Problem == nil || broken.Problem.Detail != "The engine crashes stopped unexpectedly." {
			t.Errorf("its problem is %+v", broken.Problem)
		}
	})
}

func TestTheChoosersAppearOnlyWithAnEngine(t *testing.T) {
	plain, equipped := sitetest.New(t), startWithEngines(t, storetest.SQLite(t), enginetest.Plain)
	for _, page := range []string{"/new", "/analysis", "/review?library=1"} {
		for site, want := range map[*sitetest.Site]bool{plain: false, equipped: true} {
			text := string(site.Visitor().Get(site.URL + page).OK().Body)
			if offered := strings.Contains(text, `<option value="">Chuhe</option>`); offered != want {
				t.Errorf("%s has a chooser: %v, want %v", page, offered, want)
			}
		}
	}
}
