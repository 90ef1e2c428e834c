package tournamentapi_test

import (
	"html"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

var markup = regexp.MustCompile(`<[^>]*>`)

// words returns what a reader sees of some HTML.
func words(content string) string {
	return strings.Join(strings.Fields(html.UnescapeString(markup.ReplaceAllString(content, " "))), " ")
}

func (h *hall) sheet(path, kind string) *sitetest.Response {
	return h.Visitor().Get(h.URL + strings.Replace(path, "tournaments", "events", 1) + "/print/" + kind)
}

func (h *hall) expectOnSheet(path, kind string, phrases ...string) {
	h.t.Helper()
	printed := words(string(h.sheet(path, kind).OK().Body))
	for _, phrase := range phrases {
		if !strings.Contains(printed, phrase) {
			h.t.Errorf("%s lacks %q: %s", kind, phrase, printed)
		}
	}
}

func TestTheSheetsOfASwiss(t *testing.T) {
	h := newHall(t, sitetest.New(t))
	path := h.upload(strings.Replace(threePlayers, "Horse   ", "<i>Horse", 1))
	h.startRound(path, 2)
	h.expectOnSheet(path, "pairings?round=1", "Black 1 Cannon 0.5 : 0.5 楚河 – <i>Horse Bye", "Cannon 1 Red 楚河 楚河 1 Black Cannon")
	h.expectOnSheet(path, "pairings", "Round 2", "1 <i>Horse Cannon – 楚河 Bye")
	h.expectOnSheet(path, "slips", "Table 1 Round 2 Spring cup Red <i>Horse Black Cannon", "Red’s signature")
	h.expectOnSheet(path, "crosstable", "Rd 1 Rd 2 Rd 3 Points", "1 楚河 3b 0.5 – 1 1.5", "3 Cannon 1r 0.5 2b 0.5")
	for _, round := range []string{"0", "3", "x"} {
		sitetest.Expect(t, "status of round "+round, h.sheet(path, "slips?round="+round).Status, http.StatusNotFound)
	}
}

func TestTheSheetsOfOtherFormats(t *testing.T) {
	h := newHall(t, sitetest.New(t))
	robin := h.create(object{"format": "round-robin"})
	h.expectOnSheet(robin, "crosstable", "Nobody has entered yet.")
	h.enter(robin, "屏风马\n楚河\n汉界")
	h.expectOnSheet(robin, "pairings", "There are no pairings at the moment.")
	h.setResult(robin, h.startRound(robin, 1).Boards[0], "black-by-forfeit")
	h.expectOnSheet(robin, "crosstable", "# Name 1 2 3 Points", "1 汉界 × 2* 2", "楚河 0* × 0")
	h.expectOnSheet(robin, "pairings?lang=zh-Hans", "楚河 1 红方 汉界 汉界 1 黑方 楚河 屏风马 – 本轮无对局") // by pinyin

	ladder := h.create(object{"format": "ladder"})
	ids := h.enter(ladder, "Cannon\nHorse")
	h.host.Post(ladder+"/start", nil).OK()
	seated := sitetest.Read[board](h.host.Post(ladder+"/boards", object{"red": ids[0], "black": ids[1]}))
	h.expectOnSheet(ladder, "slips", "Table 1 Test event 2 Red Cannon Black Horse")
	h.setResult(ladder, seated, "black")
	h.expectOnSheet(ladder, "crosstable", "Step Points Games Won Drawn Lost 1 Horse 2 2 1 1 0 0 2 Cannon 1 0 1 0 0 1")

	long := h.create(object{"rounds": 30})
	h.enter(long, "Cannon\nHorse")
	h.expectOnSheet(long, "crosstable", "Name Rd 1 ", "Rd 10 Points", "Name Rd 11 ", "Rd 30 Points")
}
