package eventpages_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/eventpages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

func TestAChangeReachesAnotherNodeAsTheRowsThatDiffer(t *testing.T) {
	sitetest.EachCluster(t, func(t *testing.T, nodes [2]*sitetest.Site) {
		e := newHall(t, nodes[0]).create("Evening", object{})
		e.enter("Aspen\nBirch\nCedar\nDaisy\nElder\nFern")
		e.host.Post(e.path("/rounds/1/pair"), object{"start": true}).OK()
		spectator := e.watch(nodes[1].Visitor())

		e.host.Do(http.MethodPut, e.path("/boards/%d/result", e.load().Boards[1].ID), object{"result": "draw"}).OK()
		spectator.await("boards", "1–1")
		if spectator.sent != 1 {
			t.Errorf("one result sent %d rows", spectator.sent)
		}
	})
}

func TestASharedListIsWorkedOutOnceForAllViewers(t *testing.T) {
	e := newHall(t, sitetest.New(t)).create("Evening", object{})
	var runs atomic.Int32
	eventpages.HandleLists(e.Server, "/api/v1/pages/events/{id}/counted", "event", func(v *eventpages.Viewer) {
		v.Share("name", nil, func() []eventpages.Item {
			runs.Add(1)
			return []eventpages.Item{{Key: "name", Template: "event-name", Dot: object{"Name": v.Event.Name}}}
		})
	})
	var screens []*screen
	for _, language := range []string{"en", "en", "et", "vi"} {
		s := newScreen(t, e.Visitor().Dial("/pages/events/"+e.id+"/counted?lang="+language))
		s.await("name", "Evening")
		screens = append(screens, s)
	}
	e.host.Do(http.MethodPatch, e.path(""), object{"name": "Night"}).OK()
	for _, s := range screens {
		s.await("name", "Night")
	}
	if runs.Load() != 2 {
		t.Errorf("two versions were worked out %d times", runs.Load())
	}
}

func TestLongListsComeAPageAtATime(t *testing.T) {
	e := newHall(t, sitetest.New(t)).create("Open", object{})
	var names strings.Builder
	for i := 1; i <= 120; i++ {
		fmt.Fprintf(&names, "Pawn-%d\n", i)
	}
	e.enter(names.String())
	s := e.watch(e.Visitor())
	for _, c := range []struct {
		page, first, pager string
		rows               int
	}{
		{"2", "Pawn-51 ", "51–100 of 120", 50},
		{"99", "Pawn-101 ", "101–120 of 120", 20},
		{"-1", "Pawn-1 ", "1–50 of 120", 50},
		{"99999999999999999999", "Pawn-101 ", "101–120 of 120", 20},
	} {
		s.show("tab=players&page=%s", c.page)
		if !strings.HasPrefix(s.text("entrants"), c.first) || len(s.keys["entrants"]) != c.rows || s.text("pager") != c.pager {
			t.Errorf("page %s has %d rows under %q: %.20s", c.page, len(s.keys["entrants"]), s.text("pager"), s.text("entrants"))
		}
	}
}

func TestViewersLearnThatAnEventIsGone(t *testing.T) {
	e := newHall(t, sitetest.New(t)).create("Mistake", object{})
	s := e.watch(e.Visitor())
	e.host.Do(http.MethodDelete, e.path(""), nil).OK()
	sitetest.Await[eventpages.EventGoneMessage](s.socket, "gone", nil)
	sitetest.Await[eventpages.EventGoneMessage](e.Visitor().Dial("/pages/events/"+e.id+"/socket"), "gone", nil)
}
