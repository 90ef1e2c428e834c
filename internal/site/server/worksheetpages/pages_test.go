package worksheetpages_test

import (
	"html"
	"net/http"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/curriculum"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

type object = sitetest.Object

func register(site *sitetest.Site, name string) *sitetest.Client {
	var account struct{ Token string }
	client := site.Visitor()
	client.Post("/accounts", object{"name": name, "password": "across the river"}).Into(&account)
	client.Token = account.Token
	return client
}

func TestOnlyTheAuthorGetsTheKey(t *testing.T) {
	site := sitetest.New(t)
	author, pupil := register(site, "coach-one"), register(site, "pupil-one")
	newSheet := func(shared bool) string {
		var set struct{ ID string }
		author.Post("/coach/sets", object{"title": "Week <3>", "shared": shared}).Into(&set)
		author.Post("/coach/sets/"+set.ID+"/items", object{"items": []object{
			{"kind": "find", "fen": "4k4/R8/1R7/9/8p/9/9/9/9/3K5 w", "lines": [][]string{{"b7b9"}}, "explanation": "The back rank."},
			{"kind": "win", "fen": "4k4/9/1R7/R8/8p/9/9/9/9/3K5 w", "moves": 5},
		}}).OK()
		return author.URL + "/sets/" + set.ID + "/print"
	}
	shared, private := newSheet(true), newSheet(false)

	cases := []struct {
		name    string
		client  *sitetest.Client
		address string
		hasKey  bool
	}{
		{"the author", author, private, true},
		{"the author, who wants none", author, shared + "?key=no", false},
		{"a pupil", pupil, shared + "?key=yes", false},
		{"a stranger", site.Visitor(), shared, false},
	}
	for _, c := range cases {
		page := string(c.client.Get(c.address).OK().Body)
		for _, want := range []string{"Week &lt;3&gt;", "Position 2: ", "Win as Red within 5 moves."} {
			if !strings.Contains(page, want) {
				t.Errorf("%s does not get %q", c.name, want)
			}
		}
		for _, answer := range []string{"R8+2", "The back rank.", "ws-key"} {
			if strings.Contains(page, answer) != c.hasKey {
				t.Errorf("for %s, %q is there: %t", c.name, answer, !c.hasKey)
			}
		}
	}
	for _, client := range []*sitetest.Client{pupil, site.Visitor()} {
		if status := client.Get(private).Status; status != http.StatusNotFound {
			t.Errorf("a set that is not shared gives %d", status)
		}
	}
}

func TestEveryLaterChapterPrintsWithoutItsAnswers(t *testing.T) {
	visitor := sitetest.New(t).Visitor()
	for _, stage := range curriculum.Stages()[1:] {
		for _, chapter := range stage.Chapters {
			page := html.UnescapeString(string(visitor.Get(visitor.URL + chapter.Address() + "/print").OK().Body))
			if got := strings.Count(page, `class="ws-question"`); got != len(chapter.Items) || strings.Contains(page, "ws-key") {
				t.Errorf("%s has %d of %d exercises, or a key", chapter.ID, got, len(chapter.Items))
			}
			for _, id := range chapter.Items {
				messages := curriculum.TextPrefix + stage.ID + "." + id
				text := i18n.English()
				if !strings.Contains(page, text.T(messages+".task")) || text.Has(messages+".why") && strings.Contains(page, text.T(messages+".why")) {
					t.Errorf("%s lacks its task, or has its explanation", id)
				}
			}
		}
	}
	address := curriculum.Stages()[1].Chapters[0].Address()
	if !strings.Contains(string(visitor.Get(visitor.URL+address).OK().Body), address+"/print") {
		t.Error("a chapter's page does not lead to its sheet")
	}
	if status := visitor.Get(visitor.URL + "/lessons/basics/horse/print").Status; status != http.StatusNotFound {
		t.Errorf("a lesson about moving a piece gives %d", status)
	}
}
