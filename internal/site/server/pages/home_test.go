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
