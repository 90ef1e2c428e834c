package gameapi_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func putLines(client *sitetest.Client, path string, ply int, lines ...string) *sitetest.Response {
	moves := [][]string{}
	for _, line := range lines {
		moves = append(moves, strings.Fields(line))
	}
	return client.Do(http.MethodPut, path+"/conditionals", sitetest.Object{"ply": ply, "lines": moves})
}

func linesOf(response *sitetest.Response) string {
	var view gameapi.Conditionals
	response.Into(&view)
	return fmt.Sprint(view.Ply, view.Lines)
}

func toldOfTurn(t *testing.T, site *sitetest.Site, client *sitetest.Client) bool {
	notices, err := notify.Unread(t.Context(), site.DB, idOf(client))
	must.Succeed(t, err)
	return slices.ContainsFunc(notices, func(notice notify.Notice) bool { return notice.Kind == notify.GameTurn })
}

func TestConditionalMovesArePrivateAndOutliveTheirNode(t *testing.T) {
	storetest.EachTarget(t, func(t *testing.T, target string) {
		site := sitetest.Start(t, target, server.Options{})
		red, black, watcher := site.Guest(), site.Guest(), site.Guest()
		path := sitetest.StartGame(red, black, nil)
		sitetest.Play(path, red, black, "h2e2")
		othersSee := func() (seen []string) {
			for _, route := range []string{path, path + "/conditionals", path + "/download?format=json", "/games"} {
				seen = append(seen, string(black.Get(route).Body), string(watcher.Get(route).Body))
			}
			events, err := store.All(t.Context(), site.DB, store.Column[string], `SELECT kind FROM events ORDER BY user_id, number`)
			must.Succeed(t, err)
			return append(seen, events...)
		}
		before := othersSee()

		const kept = "1 [[h9g7 h0g2 i9h9 i0h0] [h7e7 b0c2]]"
		saved := putLines(red, path, 1, "h9g7 h0g2", "砲8平5 H8+7", "h9g7 h0g2 i9h9 i0h0", "h7e7 b0c2")
		if got := linesOf(saved); got != kept || !strings.Contains(string(saved.Body), `["C8=5","H8+7"]`) {
			t.Errorf("saving gives %s", saved.Body)
		}
		var answer sitetest.Object
		saved.Into(&answer)
		if got := linesOf(red.Do(http.MethodPut, path+"/conditionals", answer)); got != kept {
			t.Errorf("sending the answer back gives %s", got)
		}
		if after := othersSee(); !slices.Equal(before, after) {
			t.Errorf("others saw\n%s\nand now see\n%s", before, after)
		}
		watcher.Get(path+"/conditionals").Refused(403, "not-seated")
		putLines(watcher, path, 1).Refused(403, "not-seated")
		putLines(site.Visitor(), path, 1).Refused(401, "sign-in")

		site.Stop()
		site = sitetest.Start(t, target, server.Options{})
		red, black = red.At(site.URL), black.At(site.URL)
		if got := linesOf(red.Get(path + "/conditionals")); got != kept {
			t.Errorf("after a restart the lines are %s", got)
		}
		socket := red.Dial(path + "/socket")
		socket.AwaitPly(1)
		if view := sitetest.Play(path, red, black, "h9g7"); !slices.Equal(view.Moves, []string{"h2e2", "h9g7", "h0g2"}) {
			t.Errorf("the mover sees %v", view.Moves)
		}
		socket.AwaitPly(3)
		if toldOfTurn(t, site, red) || !toldOfTurn(t, site, black) {
			t.Error("only Black should have been told to move")
		}
		if got := linesOf(red.Get(path + "/conditionals")); got != "3 [[i9h9 i0h0]]" {
			t.Errorf("after the reply the lines are %s", got)
		}
		putLines(red, path, 3).OK()
		if view := sitetest.Play(path, red, black, "i9h9"); view.Ply != 4 || !toldOfTurn(t, site, red) {
			t.Errorf("withdrawn lines gave %v, or Red was not told to move", view.Moves)
		}
	})
}

func TestFaultyConditionalMovesAreNamedAndChangeNothing(t *testing.T) {
	site := sitetest.New(t)
	red, black := site.Guest(), site.Guest()
	path := sitetest.StartGame(red, black, sitetest.Object{"clock": sitetest.Object{"days": 3}})
	sitetest.Play(path, red, black, "b2e2 a6a5 e2e6 a5a4 h2h4")
	putLines(red, path, 5, "i6i5 h4e4").OK()

	for _, test := range []struct {
		lines        []string
		code, detail string
	}{
		{[]string{"i6i5 h4e4", "h9g7 h0f1"}, "illegal-move", "Line 2, move 2: The move h0f1 is not allowed."},
		{[]string{"h0g2 h9g7"}, "illegal-move", "Line 1, move 1: "},
		{[]string{"h9g7 h0g2 soon i0h0"}, "unreadable-move", "Line 1, move 3: “soon” is not a move."},
		{[]string{"i6i5 h4e4 a4a3 a0a3"}, "illegal-move", "Line 1, move 3: "},
		{[]string{"h9g7 h0g2 i9h9"}, "no-reply", "Line 1, move 4: A move is missing."},
		{[]string{"h9g7 h0g2", ""}, "no-reply", "Line 2, move 1: "},
		{[]string{"i6i5 h4e4", "h9g7 h0g2 i9h9 i0h0", "h9g7 h0g2 i9h9 b0c2"}, "lines-contradict", "Line 3, move 4: Line 2 has another reply"},
		{[]string{"i6i5 h4e4", strings.Repeat("h9g7 ", 62)}, "line-too-long", "Line 2 has more than 60 moves."},
		{slices.Repeat([]string{"i6i5 h4e4"}, 101), "too-many-lines", "A game can have at most 100 lines"},
	} {
		if problem := putLines(red, path, 5, test.lines...).Refused(422, test.code); !strings.HasPrefix(problem.Detail, test.detail) {
			t.Errorf("%q: got %q, want %q", test.lines, problem.Detail, test.detail)
		}
	}
	problem := putLines(red, path, 5, "h9g7 h0f1").Refused(422, "illegal-move")
	if problem.Cause != "horse-leg" || problem.Errors[0].Location != "body.lines[0][1]" {
		t.Errorf("a program is told %+v", problem)
	}
	putLines(red, path, 3, "a5a4 h2h4").Refused(409, "stale-ply")
	putLines(black, path, 5, "h0g2 h9g7").Refused(409, "your-turn")
	if got := linesOf(red.Get(path + "/conditionals")); got != "5 [[i6i5 h4e4]]" {
		t.Errorf("the lines have become %s", got)
	}

	sitetest.Play(path, red, black, "i6i5")
	putLines(red, path, 7).Refused(409, "game-over")
	live := sitetest.StartGame(red, black, sitetest.Object{"clock": sitetest.Object{"initial": 600}})
	putLines(black, live, 0, "h2e2 h9g7").Refused(409, "not-turn-based")
}

func TestConditionalMovesAreJudgedWithTheGamesHistory(t *testing.T) {
	site := sitetest.New(t)
	red, black := site.Guest(), site.Guest()
	path := sitetest.StartGame(red, black, sitetest.Object{"fen": "4k4/8R/9/9/9/9/9/9/9/3K5 w", "rules": "checks-only"})
	sitetest.Play(path, red, black, "i8i9 e9e8 i9i8 e8e9 i8i9")
	problem := putLines(red, path, 5, "e9e8 i9i8 e8e9 i8i9 e9e8 i9i8").Refused(422, "illegal-move")
	if !strings.Contains(problem.Cause, "check") {
		t.Errorf("endless checks give %+v", problem)
	}
}

func TestAConditionalReplyCanLoseByRepetition(t *testing.T) {
	site := sitetest.New(t)
	red, black := site.Guest(), site.Guest()
	path := sitetest.StartGame(red, black, sitetest.Object{"fen": "4k4/9/9/9/9/9/9/9/9/R2K5 w"})
	sitetest.Play(path, red, black, "a0a9 e9e8 a9a8 e8e9 a8a9 e9e8 a9a8")
	putLines(red, path, 7, "e8e9 a8a9").OK()
	if view := sitetest.Play(path, red, black, "e8e9"); view.Result != "0-1" || view.Reason != "perpetual-check" {
		t.Errorf("the game has the result %s, by %s", view.Result, view.Reason)
	}
}
