package teaching_test

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/learn"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/teaching"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

func page(site *sitetest.Site, path string) string {
	return string(site.Visitor().Get(site.URL + path).OK().Body)
}

func TestRulesPageShowsEveryExampleInEveryLanguage(t *testing.T) {
	site := sitetest.New(t)
	messageID := regexp.MustCompile(`[>"](guide|rules|site)\.[a-z]`)
	for _, language := range i18n.Languages() {
		html := page(site, "/rules?lang="+language.Tag)
		want := []string{`<html lang="` + language.Tag + `"`, language.T("guide.title"), "shuài", "C2=5", language.T("guide.sets.refused")}
		if language.Tag == "ja" {
			want[2] = "シゥアィ"
		}
		for name := range learn.Examples() {
			want = append(want, `id="example-`+name+`"`)
		}
		for _, text := range want {
			if !strings.Contains(html, text) {
				t.Errorf("%s: the page lacks %s", language.Tag, text)
			}
		}
		if at := messageID.FindStringIndex(html); at != nil {
			t.Errorf("%s: untranslated text at %.40s", language.Tag, html[at[0]:])
		}
	}
}

func TestRulesPageCountsResultsAndLeadsBackToAGame(t *testing.T) {
	site := sitetest.New(t)
	red, black := site.Guest(), site.Guest()
	path := sitetest.StartGame(red, black, nil)
	id := sitetest.Play(path, red, black, "h2e2 h9g7").ID
	black.Post(path+"/resign", sitetest.Object{}).OK()

	html := page(site, "/rules?game="+id)
	for _, text := range []string{`href="/game/` + id + `"`, `data-red="1" data-draw="0" data-black="0"`} {
		if !strings.Contains(html, text) {
			t.Errorf("the page lacks %s", text)
		}
	}
	if strings.Contains(page(site, "/rules?game=unknown"), `href="/game/`) {
		t.Error("the page leads back to a game that does not exist")
	}
}

func TestHintsSolveEveryExerciseAndEachHasItsText(t *testing.T) {
	site := sitetest.New(t)
	for _, lesson := range learn.Course() {
		if html := page(site, "/lessons/"+lesson.ID); strings.Contains(html, "lessons.names.") {
			t.Errorf("lesson %s has no name", lesson.ID)
		}
		for _, exercise := range lesson.Exercises {
			if !i18n.English().Has("lessons.tasks." + exercise.ID) {
				t.Errorf("exercise %s has no task", exercise.ID)
			}
			var moves []string
			var standing teaching.ExerciseStanding
			for len(moves) <= standing.FewestMoves {
				site.Visitor().Get("/exercises/" + exercise.ID + "?moves=" + strings.Join(moves, ",")).Into(&standing)
				if standing.Status != learn.Playing {
					break
				}
				moves = append(moves, standing.Hint)
			}
			if standing.Status != learn.Solved || len(moves) != standing.FewestMoves {
				t.Errorf("%s: the hints %v lead to %+v", exercise.ID, moves, standing)
			}
		}
	}
}

func TestBadAttemptsAreRefused(t *testing.T) {
	site := sitetest.New(t)
	visitor := site.Visitor()
	const unprocessable = http.StatusUnprocessableEntity
	blocked := visitor.Get("/exercises/horse-leg?moves=e4f6").Refused(unprocessable, "illegal-move")
	if blocked.Cause != "horse-leg" || !slices.Equal(blocked.Squares, []string{"e5"}) {
		t.Errorf("a blocked horse gives %+v", blocked)
	}
	visitor.Get("/exercises/horse-leg?moves=d0d1").Refused(unprocessable, "other-piece")
	visitor.Get("/exercises/horse-leg?moves=jump").Refused(unprocessable, "unreadable-move")
	visitor.Get("/exercises/facing?moves=a4d4,d4d5").Refused(unprocessable, "over")
	visitor.Get("/exercises/facing?moves=a4a5"+strings.Repeat(",a4a5", learn.MaxMoves)).Refused(unprocessable, "bad-request")
	visitor.Get("/exercises/queen").Refused(http.StatusNotFound, "unknown")
	if status := visitor.Get(site.URL + "/lessons/queen").Status; status != http.StatusNotFound {
		t.Errorf("an unknown lesson has status %d", status)
	}
}
