package pages_test

import (
	"path"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// attribute returns the first value of an attribute on the home page, or "".
func attribute(visitor *sitetest.Client, name string) string {
	page := visitor.Get(visitor.URL + "/").OK().Body
	if match := regexp.MustCompile(name + `="(.*?)"`).FindSubmatch(page); match != nil {
		return string(match[1])
	}
	return ""
}

func TestTheNewcomersClassicIsLegalAndMatesInThirteen(t *testing.T) {
	site := sitetest.New(t)
	moves := attribute(site.Visitor(), "data-classic")
	red, black := site.Guest(), site.Guest()
	end := sitetest.Play(sitetest.StartGame(red, black, nil), red, black, moves)
	if end.Reason != xiangqi.Checkmate || end.Result != xiangqi.RedWins || len(strings.Fields(moves)) != 25 {
		t.Errorf("%q ends %s by %q", moves, end.Result, end.Reason)
	}
}

func TestOnlyNewcomersAreShownALiveGame(t *testing.T) {
	site := sitetest.New(t)
	red, black := site.Guest(), site.Guest()
	sitetest.StartGame(red, black, sitetest.Object{"clock": sitetest.Object{"days": 1}})
	if shown := attribute(site.Visitor(), "data-live"); shown != "" {
		t.Errorf("the turn-based game %s is shown as live", shown)
	}

	live := path.Base(sitetest.StartGame(red, black, sitetest.Object{"clock": sitetest.Object{"initial": 600}}))
	site.Advance(10 * time.Second) // the list of games to watch is kept for a moment
	for visitor, want := range map[*sitetest.Client]string{site.Visitor(): live, site.Guest(): live, red: ""} {
		if shown := attribute(visitor, "data-live"); shown != want {
			t.Errorf("the game %q is shown, want %q", shown, want)
		}
	}
}

func TestOldLinksStillFillInTheForm(t *testing.T) {
	site := sitetest.New(t)
	for query, wantForm := range map[string]bool{"?opponent=friend&side=red": true, "?fen=": true, "?lang=et": false} {
		page := string(site.Visitor().Get(site.URL + "/" + query).OK().Body)
		if strings.Contains(page, `id="new-game"`) != wantForm {
			t.Errorf("/%s has the form: %v", query, !wantForm)
		}
	}
}

func TestTheNextStepComesAfterTheGamesThatWait(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		me := site.Guest()
		expect := func(visitor *sitetest.Client, want string) {
			t.Helper()
			page := string(visitor.Get(site.URL + "/").OK().Body)
			if got := attribute(visitor, "data-step"); got != want || strings.Count(page, "data-step=") != 1 {
				t.Errorf("the step is %q, want only %q", got, want)
			}
			if strings.Index(page, `id="next-step"`) < strings.Index(page, `id="waiting-games"`) {
				t.Errorf("the step %q comes before the games that wait", want)
			}
		}
		expect(site.Visitor(), "start")
		expect(me, "start")
		me.Post("/course/progress", sitetest.Object{"done": []string{"facing"}}).OK()
		expect(me, "path")

		site.Advance(time.Minute)
		id := me.Post("/games", sitetest.Object{"opponent": "computer", "level": 1, "side": "red"}).Game().ID
		expect(me, "game")
		if _, err := site.Games.Adjudicate(t.Context(), id, xiangqi.RedWins); err != nil {
			t.Fatal(err)
		}
		sitetest.StartGame(me, site.Guest(), sitetest.Object{"clock": sitetest.Object{"days": 1}})
		expect(me, "opponent")
		if like := attribute(me, "data-like"); !strings.Contains(like, id) {
			t.Errorf("the next game is to be like %s, want %s", like, id)
		}
	})
}
