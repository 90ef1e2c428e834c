package teaching_test

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/curriculum"
	"github.com/chuhe-xiangqi/chuhe/internal/site/learn"
	"github.com/chuhe-xiangqi/chuhe/internal/site/puzzle"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/exerciseapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/teaching"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

// command opens an item, and sends it one command.
func command(client *sitetest.Client, set, item, action, move string) (view exerciseapi.ExerciseView) {
	path := "/sets/" + set + "/items/" + item
	client.Get(path).Into(&view)
	body := sitetest.Object{"token": view.Token}
	if move != "" {
		body["move"] = move
	}
	client.Post(path+"/"+action, body).Into(&view)
	return view
}

var continueLink = regexp.MustCompile(`id="continue"[^>]* href="([^"]*)"`)

func expectNext(t *testing.T, site *sitetest.Site, client *sitetest.Client, want string) {
	t.Helper()
	if got := continueLink.FindSubmatch(client.Get(site.URL + "/lessons").OK().Body)[1]; string(got) != want {
		t.Errorf("the next step is %s, want %s", got, want)
	}
}

func TestThePathGoesOnWhereTheLearnerWas(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		guest := site.Guest()
		expectNext(t, site, guest, "/lessons/chariot")

		basics := curriculum.Stages()[0]
		guest.Post("/course/progress", teaching.CourseProgress{Done: basics.Items()}).OK()
		expectNext(t, site, guest, "/lessons#first-game")

		var game gameapi.GameView
		guest.Post("/games", sitetest.Object{"opponent": "computer", "side": "red", "level": 1}).Into(&game)
		guest.Post("/course/progress", teaching.CourseProgress{Done: []string{}, Game: game.ID}).OK()
		expectNext(t, site, guest, "/lessons#first-game")
		guest.Post("/games/"+game.ID+"/moves", sitetest.Object{"move": "h2e2", "ply": 0}).OK()
		sitetest.Eventually(t, "the computer replies", func() bool {
			guest.Get("/games/" + game.ID).Into(&game)
			return game.Ply == 2
		})
		guest.Post("/games/"+game.ID+"/resign", sitetest.Object{}).OK()
		expectNext(t, site, guest, curriculum.Stages()[1].Chapters[0].Address())

		skipper := site.Guest()
		command(skipper, "path.openings", "centre.threat", "moves", "h9g7")
		expectNext(t, site, skipper, "/lessons/openings/centre")
		skipper.Do(http.MethodDelete, "/course/progress", nil).OK()
		expectNext(t, site, skipper, "/lessons/openings/centre")
		skipper.Do(http.MethodDelete, "/sets/path.openings/progress", nil).OK()
		expectNext(t, site, skipper, "/lessons/chariot")
	})
}

func TestAnExplanationWaitsUntilTheAttemptIsOver(t *testing.T) {
	site := sitetest.New(t)
	guest := site.Guest()
	const set, item = "path.openings", "mistakes.greedy"
	why := i18n.English().T("stage-openings." + item + ".why")

	html := page(site, "/lessons/openings/mistakes")
	messages := regexp.MustCompile(`/assets/[^"]*messages/en\.js`).FindString(html)
	if script := page(site, messages); !strings.Contains(script, "path.finished") || strings.Contains(script+html, why) {
		t.Error("the page or its messages have the explanation")
	}
	if slip := command(guest, set, item, "moves", "a6a5"); slip.Status != "slipped" || slip.Explanation != "" {
		t.Errorf("a slip gives %+v", slip)
	}
	if solved := command(guest, set, item, "moves", "g7e6"); solved.Status != "solved" || solved.Explanation != why {
		t.Errorf("the answer gives %+v", solved)
	}
	if shown := command(guest, set, item, "solution", ""); shown.Status != "shown" || shown.Explanation != why {
		t.Errorf("giving up gives %+v", shown)
	}
}

func TestEveryChapterHasAPageAndEveryStageAnEnding(t *testing.T) {
	site := sitetest.New(t)
	messageID := regexp.MustCompile(`>\s*(path\.|stage-|lessons\.)[a-z]`)
	paths := []string{"/lessons"}
	for _, stage := range curriculum.Stages()[1:] {
		paths = append(paths, "/lessons/"+stage.ID+"/end")
		for _, chapter := range stage.Chapters {
			paths = append(paths, chapter.Address())
		}
		if !i18n.English().Has("path." + stage.ID + ".ending") {
			t.Errorf("%s has no ending", stage.ID)
		}
	}
	for _, path := range paths {
		if html := page(site, path); messageID.MatchString(html) {
			t.Errorf("%s shows %s", path, messageID.FindString(html))
		}
	}
	for _, path := range []string{"/lessons/basics/horse", "/lessons/basics/end", "/lessons/openings/queen", "/lessons/queen/end"} {
		if status := site.Visitor().Get(site.URL + path).Status; status != http.StatusNotFound {
			t.Errorf("%s has status %d", path, status)
		}
	}
	for _, path := range []string{"/sets/path", "/sets/path.basics", "/sets/path.openings/items/" + learn.FirstGame} {
		if status := site.Visitor().Get(path).Status; status != http.StatusNotFound {
			t.Errorf("%s has status %d", path, status)
		}
	}
}

func TestAChapterLeadsToPuzzlesOfItsTheme(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		guest, link := site.Guest(), regexp.MustCompile(`href="/puzzles\?theme=([^"]*)"`)
		themes := map[string]bool{}
		for _, stage := range curriculum.Stages()[1:3] {
			for _, chapter := range stage.Chapters {
				if found := link.FindSubmatch(guest.Get(site.URL + chapter.Address()).OK().Body); found != nil {
					themes[string(found[1])] = true
				}
			}
		}
		if len(themes) != 16 {
			t.Errorf("the chapters lead to %d themes, want 16", len(themes))
		}
		for theme := range themes {
			if !slices.Contains(puzzle.AllThemes(), puzzle.Theme(theme)) {
				t.Errorf("there is no theme %q", theme)
			}
		}
	})
}
