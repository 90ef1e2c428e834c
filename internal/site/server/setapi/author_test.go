package setapi_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/setapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/teach"
)

const unprocessable = http.StatusUnprocessableEntity

func TestEditsKeepPupilsWork(t *testing.T) {
	sitetest.EachCluster(t, func(t *testing.T, nodes [2]*sitetest.Site) {
		s := newSet(t, nodes[0])
		first, second := s.add(toFind(mateInTwo, "a6a8 e9f9 b7b9")), s.add(toFind(mateInOne, "b7b9"))
		pupil := nodes[1].Guest()
		s.open(pupil, first).play("d0d1").play("a6a8")
		s.open(pupil, second).play("b7b9")
		edit := func(version int, item object) *sitetest.Response {
			return s.author.Do(http.MethodPut, s.path+"/items/"+first, with(item, "version", version))
		}

		for range 2 {
			edit(1, with(toFind(mateInTwo, "a6a8 e9f9 b7b9"), "task", "Two moves.")).OK()
			s.author.Do(http.MethodPut, s.path+"/items/"+second+"/place", object{"place": 1}).OK()
		}
		sitetest.Expect(t, "the first item", s.items()[0].ID, second)
		try := s.open(pupil, first)
		sitetest.Expect(t, "after new words", []any{try.Task, len(try.Steps), try.Progress.Tries, try.MustTry}, []any{"Two moves.", 3, 1, false})

		edit(1, toFind(mateInTwo, "b7b8")).Refused(http.StatusConflict, "stale-item")
		edit(2, toFind(mateInTwo, "b7b8")).OK()
		try = s.open(pupil, first)
		sitetest.Expect(t, "after a new answer", []any{len(try.Steps), try.Progress.Tries, try.MustTry}, []any{1, 1, true})

		s.author.Do(http.MethodDelete, s.path+"/items/"+first, nil).OK()
		sitetest.Expect(t, "the other item", s.open(pupil, second).Progress.Solved, true)
		sitetest.Expect(t, "checked", s.checked(second).Check, "done")
		if exported := string(s.author.Get("/account/sets").OK().Body); !strings.Contains(exported, `"lines":[["b7b9"]]`) {
			t.Errorf("the export is %s", exported)
		}
		sitetest.Expect(t, "the pupil's list has it", strings.Contains(string(pupil.Get(nodes[1].URL+"/sets").Body), "Week 3"), true)

		s.author.Post("/account/deletion", object{"password": password}).OK()
		for _, table := range []string{"coach_sets", "coach_items", "exercise_progress"} {
			var rows int
			if err := nodes[0].DB.QueryRow(t.Context(), "SELECT COUNT(*) FROM "+table).Scan(&rows); err != nil || rows > 0 {
				t.Errorf("%s has %d rows after the account has gone: %v", table, rows, err)
			}
		}
	})
}

func TestBadItemsAreRefusedWithTheirPlace(t *testing.T) {
	s := newSet(t, sitetest.New(t))
	cases := []struct {
		item       object
		code, says string
	}{
		{toFind(mateInOne), "no-answer", "Play the answer"},
		{toFind(mateInTwo, "a6a8", "b7b8 e9d9"), "illegal-line", "Line 2, move 2: "},
		{toFind(mateInOne, "pass"), "illegal-line", "Line 1, move 1: "},
		{toFind("4k4/9/9 w", "b7b9"), "bad-position", "cannot be used"},
		{toFind(mateInOne, strings.Repeat("d0d1 ", teach.MaxLineLength+1)), "long-line", "60"},
		{toFind(mateInOne, slices.Repeat([]string{"b7b9"}, teach.MaxLines+1)...), "too-many-lines", "50"},
		{with(toFind(mateInOne, "b7b9"), "title", strings.Repeat("车", teach.MaxTitle+1)), "long-title", "100"},
		{object{"kind": "read", "task": strings.Repeat("x", teach.MaxText+1)}, "long-text", "4"},
		{object{"kind": "read", "lead": []string{"h2e2", "h2e2"}}, "illegal-lead", "Move 2 "},
		{object{"kind": "win", "fen": mateInOne, "lead": []string{"b7b9"}}, "game-over", "already over"},
		{object{"kind": "hold", "moves": teach.MaxMoves + 1}, "too-many-moves", "100"},
	}
	for _, c := range cases {
		problem := s.author.Post(s.path+"/items", object{"items": []object{{"kind": "read"}, c.item}}).Refused(unprocessable, c.code)
		if !strings.HasPrefix(problem.Detail, "Exercise 2: ") || !strings.Contains(problem.Detail, c.says) {
			t.Errorf("%s: %q lacks its place or %q", c.code, problem.Detail, c.says)
		}
	}
	sitetest.Expect(t, "items", len(s.items()), 0)
	s.author.Do(http.MethodPatch, s.path, object{"title": " \n"}).Refused(unprocessable, "no-title")
}

func TestASetHasLimits(t *testing.T) {
	s := newSet(t, sitetest.New(t))
	texts := func(count int, text string) object {
		items := make([]object, count)
		for i := range items {
			items[i] = object{"kind": "read", "task": fmt.Sprint(i, text)}
		}
		return object{"items": items}
	}
	s.author.Post(s.path+"/items", texts(100, strings.Repeat("车", teach.MaxText-3))).Refused(unprocessable, "set-too-large")
	for _, added := range []int{teach.MaxItems, 0} {
		sitetest.Expect(t, "added", len(sitetest.Read[setapi.CoachAdded](s.author.Post(s.path+"/items", texts(teach.MaxItems, ""))).Added), added)
	}
	s.author.Post(s.path+"/items", texts(1, " more")).Refused(unprocessable, "too-many-items")
	s.author.Post(s.path+"/file", []byte(mateInOne)).Refused(unprocessable, "too-many-items")
}

func TestAddingFromAFileAndFromPuzzles(t *testing.T) {
	s := newSet(t, sitetest.New(t))
	file := []byte(mateInOne + ",Ladder,b7b9\n9/9/9/9/4N4/9/9/9/9/9 w\n")
	result := sitetest.Read[setapi.CoachAdded](s.author.Post(s.path+"/file", file))
	sitetest.Expect(t, "added and refused", []int{len(result.Added), len(result.Problems)}, []int{1, 1})
	s.author.Post(s.path+"/file", []byte("Dear parents,")).Refused(unprocessable, "unreadable")

	for range 2 {
		s.author.Post(s.path+"/puzzles", object{"theme": "mate-in-1", "count": 2}).OK()
	}
	s.author.Post(s.path+"/puzzles", object{"theme": "juggling"}).Refused(unprocessable, "no-puzzles")
	items := s.items()
	sitetest.Expect(t, "items", len(items), 5)
	for _, item := range items {
		sitetest.Expect(t, "a mate in one", s.open(s.author, item.ID).play(item.Lines[0][0]).Status, exercise.Solved)
	}

	type puzzleView struct {
		ID      string
		Attempt struct{ Outcome string }
	}
	id := sitetest.Read[puzzleView](s.author.Get("/puzzles/next")).ID
	s.author.Post(s.path+"/puzzles", object{"puzzle": id}).OK()
	sitetest.Expect(t, "the author's own try", sitetest.Read[puzzleView](s.author.Get("/puzzles/"+id)).Attempt.Outcome, "hinted")
}

func TestADraftHasTheLineAndItsVariations(t *testing.T) {
	s := newSet(t, sitetest.New(t))
	tree := object{"fen": "4k4/9/1R7/R8/9/8p/9/9/9/3K5 b - - 0 1", "nodes": []object{
		{"parent": 0, "move": "i4h4"},
		{"parent": 0, "move": "i4i3", "comment": "Too slow."},
		{"parent": 2, "move": "a6a8", "comment": "The first rung."},
		{"parent": 3, "move": "e9f9"},
		{"parent": 4, "move": "b7b9"},
		{"parent": 2, "move": "b7b8"},
		{"parent": 2, "move": "a6a0", "glyphs": []int{2}},
	}}
	draft := sitetest.Read[setapi.CoachItemContent](s.author.Post("/coach/draft", object{"tree": tree, "node": 2}))
	sitetest.Expect(t, "lines", draft.Lines, [][]string{{"a6a8", "e9f9", "b7b9"}, {"b7b8"}})
	sitetest.Expect(t, "words", []string{draft.Task, draft.Explanation}, []string{"", "Too slow.\n1. The first rung."})
	sitetest.Expect(t, "at the end of a line", sitetest.Read[setapi.CoachItemContent](s.author.Post("/coach/draft", object{"tree": tree, "node": 1})).Kind, exercise.Win)
	s.author.Post("/coach/draft", object{"tree": tree, "node": 8}).Refused(unprocessable, "no-node")
}

func TestADraftOfAMateGoesBackToTheWinnersFirstMove(t *testing.T) {
	s := newSet(t, sitetest.New(t))
	for fen, line := range map[string]string{mateInTwo: "a6a8 e9f9 b7b9", "4k4/9/1R7/R8/8p/9/9/9/9/3K5 b": "i5i4 a6a8 e9f9 b7b9"} {
		var nodes []object
		for parent, move := range strings.Fields(line) {
			nodes = append(nodes, object{"parent": parent, "move": move})
		}
		draft := sitetest.Read[setapi.CoachItemContent](s.author.Post("/coach/draft", object{"tree": object{"fen": fen, "nodes": nodes}, "node": len(nodes)}))
		sitetest.Expect(t, fen, draft.Lines, [][]string{{"a6a8", "e9f9", "b7b9"}})
	}
}

func TestAnotherTabHearsOfTheHeading(t *testing.T) {
	s := newSet(t, sitetest.New(t))
	tab := s.author.Dial(s.path + "/socket")
	s.author.Do(http.MethodPatch, s.path, object{"description": "By Friday.", "shared": false}).OK()
	news := sitetest.Await(tab, "changed", func(news setapi.CoachSetNews) bool { return !news.Shared })
	sitetest.Expect(t, "the heading", []string{news.Title, news.Description}, []string{"Week 3", "By Friday."})
}
