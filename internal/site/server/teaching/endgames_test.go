package teaching_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/drill"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/exerciseapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
)

func TestTheStandardDrillsCanBeReadWithoutTables(t *testing.T) {
	site := sitetest.New(t)
	list := page(site, "/endgames")
	messageID := regexp.MustCompile(`[>"](endgames|guide|lessons)\.[a-z]+\.`)
	offered := 0
	for _, d := range drill.All() {
		path := "/endgames/" + d.ID
		if !strings.Contains(list, `href="`+path+`"`) {
			if status := site.Visitor().Get(site.URL + path).Status; status != http.StatusNotFound {
				t.Errorf("%s is not listed, but its page has the status %d", d.ID, status)
			}
			continue
		}
		offered++
		html := page(site, path)
		if strings.Count(html, `<figure class="example"`) != len(d.Diagrams) || !strings.Contains(html, "can be read but not played") {
			t.Errorf("%s lacks a diagram, or the notice that it has no table", d.ID)
		}
		if id := messageID.FindString(html); id != "" {
			t.Errorf("%s has the untranslated text %s", d.ID, id)
		}
	}
	if offered != 20 {
		t.Errorf("%d drills are offered", offered)
	}
	site.Visitor().Get("/sets/endgames/items/high-soldier.1").Refused(http.StatusServiceUnavailable, "not-ready")
	for _, item := range []string{"high-soldier", "high-soldier.5", "lone-cannon.2", "horses-v-full-guard.1", ".1"} {
		site.Visitor().Get("/sets/endgames/items/"+item).Refused(http.StatusNotFound, "not-found")
	}
}

func TestASolvedDrillIsCountedOnTheList(t *testing.T) {
	site := sitetest.Start(t, storetest.SQLite(t), sitetest.WithTables(t, "KP-K"))
	site.AwaitTables("KP-K")
	learner := site.Guest()

	const path = "/sets/endgames/items/last-rank-soldier.1"
	var view exerciseapi.ExerciseView
	learner.Get(path).OK().Into(&view)
	for range 3 {
		move := sitetest.Object{"token": view.Token, "move": view.Legal[0]}
		learner.Post(path+"/moves", move).OK().Into(&view)
	}
	if view.Status != "solved" {
		t.Fatalf("after three moves the attempt is %s", view.Status)
	}
	if list := string(learner.Get(site.URL + "/endgames").OK().Body); !strings.Contains(list, "1 of 20 done") {
		t.Error("the list does not count the drill")
	}
	if !strings.Contains(page(site, "/endgames"), "0 of 20 done") {
		t.Error("a stranger is shown the learner's progress")
	}
}
