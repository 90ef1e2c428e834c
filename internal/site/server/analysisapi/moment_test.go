package analysisapi_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/moment"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/analysisapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/exerciseapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

// Either of Red's chariots mates at once. After any quiet move, Black's do.
const (
	mateOrBeMated = "4k4/9/R3P3R/1P5P1/9/9/9/1r5r1/4p4/3K5 w - - 0 1"
	missedMate    = "a7b7 b2b0"
)

var bothMates = []string{"a7a9", "i7i9"}

func turningPointOf(t *testing.T, loser *sitetest.Client, path string) (found analysisapi.TurningPoint) {
	t.Helper()
	if loser.Post(path+"/turning-point", nil).Into(&found); !found.Pending {
		t.Errorf("before any review, the turning point is %+v", found)
	}
	finished(t, loser, strings.TrimPrefix(path, "/games/"))
	found = analysisapi.TurningPoint{}
	loser.Post(path+"/turning-point", nil).Into(&found)
	return found
}

func TestTheLoserFindsTheBetterMove(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		red, black := site.Guest(), site.Guest()
		path := sitetest.StartGame(red, black, object{"fen": mateOrBeMated})
		red.Post(path+"/turning-point", nil).Refused(403, "not-lost")
		id := sitetest.Play(path, red, black, missedMate).ID
		item := "/sets/moment." + id + "/items/move"
		red.Get(item).Refused(404, "not-found")

		found := turningPointOf(t, red, path)
		want := analysisapi.TurningMistake{Ply: 0, Move: "a7b7", Text: "R9=8", Set: "moment." + id, Item: "move"}
		if found.Verdict != moment.Decided || found.Mistake == nil || *found.Mistake != want {
			t.Fatalf("the turning point is %+v, with %+v", found, found.Mistake)
		}
		black.Post(path+"/turning-point", nil).Refused(403, "not-lost")
		if page := black.Get(site.URL + "/game/" + id + "/turning-point").OK().Body; !bytes.Contains(page, []byte(`id="game"`)) {
			t.Error("the loser's link does not lead the winner to the game")
		}
		black.Get(item).Refused(404, "not-found")
		site.Visitor().Get(item).Refused(404, "not-found")

		for _, reply := range []*sitetest.Response{
			red.Post(path+"/turning-point", nil), red.Get(site.URL + "/game/" + id + "/turning-point"),
		} {
			if body := string(reply.OK().Body); strings.Contains(body, bothMates[0]) || strings.Contains(body, bothMates[1]) {
				t.Errorf("the answer is in %s", body)
			}
		}
		tries := map[string]exercise.Status{
			"a7b7": exercise.Slipped, "a7c7": exercise.Slipped, bothMates[0]: exercise.Solved, bothMates[1]: exercise.Solved,
		}
		for move, want := range tries {
			var opened, tried exerciseapi.ExerciseView
			red.Get(item).Into(&opened)
			red.Post(item+"/moves", object{"token": opened.Token, "move": move}).Into(&tried)
			if tried.Status != want {
				t.Errorf("%s is %s, want %s", move, tried.Status, want)
			}
		}
	})
}

func TestAnEarlyResignationHasNoExercise(t *testing.T) {
	site := sitetest.New(t)
	red, black := site.Guest(), site.Guest()
	path := sitetest.StartGame(red, black, nil)
	id := sitetest.Play(path, red, black, "h2e2 h9g7").ID
	red.Post(path+"/resign", object{}).OK()
	if found := turningPointOf(t, red, path); found != (analysisapi.TurningPoint{Verdict: moment.Early}) {
		t.Errorf("the turning point is %+v", found)
	}
	red.Get("/sets/moment."+id).Refused(404, "not-found")
}
