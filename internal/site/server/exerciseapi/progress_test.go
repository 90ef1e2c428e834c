package exerciseapi_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/exerciseapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/teaching"
)

const password = "across the river"

// enter registers with "/accounts" or signs in with "/sessions".
func enter(client *sitetest.Client, path, name string) *sitetest.Client {
	var session struct{ Token string }
	client.Post(path, object{"name": name, "password": password}).Into(&session)
	client.Token = session.Token
	return client
}

func course(client *sitetest.Client) (progress teaching.CourseProgress) {
	client.Get("/course/progress").Into(&progress)
	return progress
}

func TestSpacedItemsComeBack(t *testing.T) {
	eachSite(t, func(t *testing.T, site *sitetest.Site) {
		guest := site.Guest()
		sitetest.Expect(t, "interval", open(guest, "openings", "screen").play("h9g7 b9c7").Progress.IntervalDays, 1)
		open(guest, "openings", "varied").play("a6a5")
		sitetest.Expect(t, "next while those wait", summary(guest, "openings").Next, "text")

		site.Sleep(24 * time.Hour)
		set := summary(guest, "openings")
		sitetest.Expect(t, "due", set.Due, 2)
		sitetest.Expect(t, "due for longest", set.Next, "varied")
		sitetest.Expect(t, "second interval", open(guest, "openings", "screen").play("h9g7 b9c7").Progress.IntervalDays, 3)
		sitetest.Expect(t, "after a hint", open(guest, "openings", "screen").ask("hint").play("h9g7 b9c7").Progress.IntervalDays, 0)
		sitetest.Expect(t, "a lesson is never due", open(guest, "course", "facing").play("a4d4").Progress.Due.IsZero(), true)
	})
}

func TestTheExportHasOnlyMyOwnProgress(t *testing.T) {
	eachSite(t, func(t *testing.T, site *sitetest.Site) {
		site.Visitor().Get("/account/progress").Refused(http.StatusUnauthorized, "sign-in")
		guest := site.Guest()
		open(guest, "course", "facing").play("a4a5 a4d4")
		open(guest, "openings", "screen").play("h9g7 b9c7")
		open(site.Guest(), "course", "stalemate").play("c7c8")

		var export exerciseapi.ProgressExport
		guest.Get("/account/progress").Into(&export)
		if len(export.Exercises) != 2 {
			t.Fatalf("the export is %+v", export)
		}
		facing, screen := export.Exercises[0], export.Exercises[1]
		sitetest.Expect(t, "the item", facing.Set+"/"+facing.Item, "course/facing")
		sitetest.Expect(t, "solved on try", facing.SolvedOnTry, 2)
		sitetest.Expect(t, "the wrong move", facing.Wrong[0].Move, "a4a5")
		sitetest.Expect(t, "has dates", !facing.SolvedAt.IsZero() && !screen.Due.IsZero(), true)
	})
}

func TestProgressFollowsAGuestAndGoesWithTheAccount(t *testing.T) {
	eachSite(t, func(t *testing.T, site *sitetest.Site) {
		member, guest := enter(site.Visitor(), "/accounts", "learner"), site.Guest()
		open(member, "course", "facing").play("a4a9")
		open(member, "course", "stalemate").play("c7c8")
		site.Sleep(time.Second)
		open(guest, "course", "facing").play("a4a5 a4d4")
		open(guest, "course", "stalemate").play("e0e1 c7c8")
		open(guest, "course", "facing-two").play("f0e0")
		game := guest.Post("/games", object{"opponent": "computer", "side": "red"}).Game().ID
		guest.Post("/course/progress", object{"done": []string{}, "game": game}).OK()
		enter(guest, "/sessions", "learner")

		var me server.Identity
		member.Get("/me").Into(&me)
		progress, err := exercise.ReadProgress(t.Context(), site.DB, me.ID, "course")
		sitetest.Expect(t, "error", err, nil)
		facing, stalemate := progress["facing"], progress["stalemate"]
		sitetest.Expect(t, "tries of both", facing.SolvedOnTry, 3)
		sitetest.Expect(t, "wrong moves of both", fmt.Sprint(facing.Wrong[0].Move, facing.Wrong[1].Move), "a4a9 a4a5")
		sitetest.Expect(t, "the first solve", stalemate.SolvedOnTry, 1)
		sitetest.Expect(t, "solves", stalemate.Solves, 2)
		sitetest.Expect(t, "the guest's attempt", open(member, "course", "facing-two").play("a4d4").Status, exercise.Solved)
		sitetest.Expect(t, "the guest's game", course(member).Game, game)

		member.Post("/account/deletion", object{"password": password}).OK()
		var rows int
		const count = `SELECT (SELECT count(*) FROM exercise_progress) + (SELECT count(*) FROM course_games)`
		sitetest.Expect(t, "error", site.DB.QueryRow(t.Context(), count).Scan(&rows), nil)
		sitetest.Expect(t, "rows left", rows, 0)
	})
}

func TestABrowsersProgressIsTakenOver(t *testing.T) {
	eachSite(t, func(t *testing.T, site *sitetest.Site) {
		guest := site.Guest()
		start := func(opponent string) string {
			return guest.Post("/games", object{"opponent": opponent, "side": "red"}).Game().ID
		}
		older, newer, withFriend := start("computer"), start("computer"), start("friend")
		open(guest, "course", "facing").play("a4a9 a4d4")
		replaying := open(guest, "course", "facing-two")
		for _, game := range []string{newer, older, withFriend, "gone"} {
			done := []string{"first-game", "facing", "facing-two", "facing-two", "unknown"}
			guest.Post("/course/progress", object{"done": done, "game": game}).OK()
		}
		sitetest.Expect(t, "progress", fmt.Sprint(course(guest)), "{[facing facing-two first-game] "+newer+"}")
		sitetest.Expect(t, "what the server knew", open(guest, "course", "facing").Progress.SolvedOnTry, 2)
		sitetest.Expect(t, "a move that crossed with it", len(replaying.play("f0e0").Steps), 3)
		sitetest.Expect(t, "solves", replaying.Progress.Solves, 1)

		guest.Do(http.MethodDelete, "/course/progress", nil).OK()
		sitetest.Expect(t, "after starting over", fmt.Sprint(course(guest)), "{[] }")
		sitetest.Expect(t, "a stranger's", fmt.Sprint(course(site.Visitor())), "{[] }")
	})
}

func TestNoExerciseHelpsWithARatedGame(t *testing.T) {
	site := sitetest.New(t)
	site.Exercises.AddSource("openings", openings{})
	red, black := enter(site.Visitor(), "/accounts", "red-player"), enter(site.Visitor(), "/accounts", "black-player")
	p := open(black, "openings", "screen")

	var seek struct{ Game string }
	red.Post("/seeks", object{"rated": true, "clock": object{"days": 3}, "side": "red"}).OK()
	black.Post("/seeks", object{"rated": true, "clock": object{"days": 3}}).Into(&seek)
	sitetest.Play("/games/"+seek.Game, red, black, "h2e2")

	sitetest.Expect(t, "opening it", black.Get(p.path).Status, http.StatusForbidden)
	for _, action := range []string{"/hint", "/solution"} {
		sitetest.Expect(t, action, black.Post(p.path+action, object{"token": p.ExerciseView.Token}).Status, http.StatusForbidden)
	}
	sitetest.Expect(t, "another exercise", open(black, "course", "facing").play("a4d4").Status, exercise.Solved)
}
