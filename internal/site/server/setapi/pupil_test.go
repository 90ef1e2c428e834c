package setapi_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

func TestNothingTellsThePupilTheAnswerEarly(t *testing.T) {
	site := sitetest.New(t)
	s := newSet(t, site)
	item := s.add(with(toFind(mateInTwo, "a6a8 e9f9 b7b9"), "explanation", "The ladder."))
	pupil := register(site, "pupil-one")
	try := s.open(pupil, item)
	keepsQuiet := func(response *sitetest.Response) *sitetest.Response {
		t.Helper()
		// The first move is among the legal ones, so it is looked for as a move on its own.
		for _, secret := range []string{`:"a6a8"`, "e9f9", "R9+2", "ladder", "hintPoint", "better"} {
			if strings.Contains(string(response.Body), secret) {
				t.Errorf("%q is in %s", secret, response.Body)
			}
		}
		return response
	}
	page := site.URL + "/sets/" + s.id
	for _, path := range []string{try.path, s.path + "/outline", "/sets/coach." + s.id, "/account/sets"} {
		keepsQuiet(pupil.Get(path).OK())
	}
	for _, path := range []string{page, page + "/items/" + item} {
		if body := string(pupil.Get(path).OK().Body); strings.Contains(body, "a6a8") || strings.Contains(body, "The ladder") {
			t.Errorf("%s has the answer", path)
		}
	}
	authors := []string{s.path, s.path + "/items/" + item, s.path + "/socket", "/pages/sets/" + s.id + "/items", page + "/edit", page + "/edit/" + item}
	for _, path := range authors {
		sitetest.Expect(t, path, pupil.Get(path).Status, http.StatusNotFound)
	}
	pupil.Post(s.path+"/items/"+item+"/lines", object{"line": []string{"d0d1"}}).Refused(http.StatusNotFound, "not-found")

	// Neither starting again nor an illegal move counts as a try.
	try.take(try.ask("restart"))
	keepsQuiet(try.try("a6b7")).Refused(http.StatusUnprocessableEntity, "illegal-move")
	for _, help := range []string{"hint", "solution"} {
		keepsQuiet(try.ask(help)).Refused(http.StatusForbidden, "try-first")
	}
	sitetest.Expect(t, "must try", try.MustTry, true)

	try.take(keepsQuiet(try.try("d0d1")))
	sitetest.Expect(t, "after a wrong move", []any{try.Status, try.MustTry}, []any{exercise.Slipped, false})
	sitetest.Expect(t, "the hint", try.take(try.ask("hint")).HintPoint, "a6")
	sitetest.Expect(t, "explanation while playing", try.Explanation, "")
	try.take(try.ask("solution"))
	sitetest.Expect(t, "the solution", []string{try.lastMove(), try.Explanation}, []string{"b7b9", "The ladder."})
}

func TestATokenDoesNotDependOnTheAnswer(t *testing.T) {
	site := sitetest.New(t)
	s := newSet(t, site)
	one, other := s.add(toFind(mateInOne, "b7b9")), s.add(toFind(mateInOne, "d0d1"))
	sitetest.Expect(t, "token", s.open(site.Visitor(), one).Token, s.open(site.Visitor(), other).Token)
}

func TestAlternativesMatesAndDefences(t *testing.T) {
	site := sitetest.New(t)
	s := newSet(t, site)
	item := s.add(toFind(mateInTwo, "a6a8 e9f9 b7b9", "a6a8 i5i4 b7b9", "b7b8 e9f9 a6a9", "a6a8"))
	pupil := site.Guest()
	try := s.open(pupil, item).play("a6a8")
	sitetest.Expect(t, "the first reply", try.lastMove(), "e9f9")
	sitetest.Expect(t, "the main line", try.play("b7b9").Status, exercise.Solved)
	sitetest.Expect(t, "the next attempt's reply", s.open(pupil, item).play("a6a8").lastMove(), "i5i4")
	sitetest.Expect(t, "the alternative", s.open(site.Guest(), item).play("b7b8").play("a6a9").Status, exercise.Solved)
	sitetest.Expect(t, "a mate that the coach missed", s.open(pupil, s.add(toFind(mateInOne, "d0d1"))).play("b7b9").Status, exercise.Solved)
}

func TestEveryDefenceIsMetInTurn(t *testing.T) {
	site := sitetest.New(t)
	s := newSet(t, site)
	item := s.add(toFind(mateInTwo, "d0d1 i5i4 d1d2 i4i3", "d0d1 i5i4 d1d2 i4h4", "d0d1 e9f9 d1d2 f9e9", "d0d1 e9f9 d1d2 i5i4"))
	pupil := site.Guest()
	var met []string
	for range 4 {
		met = append(met, s.open(pupil, item).play("d0d1").play("d1d2").lastMove())
	}
	sitetest.Expect(t, "the last replies", met, []string{"i4i3", "f9e9", "i4h4", "i5i4"})
}

func TestAnItemToRead(t *testing.T) {
	site := sitetest.New(t)
	s := newSet(t, site)
	item := s.add(object{"kind": "read", "task": "A start.", "lead": []string{"C2=5", "H8+7", "H2+3"}, "remarks": []string{"", "Guards.", "", "Spare"}})
	try := s.open(site.Guest(), item)
	sitetest.Expect(t, "what is shown", []string{try.Task, try.Steps[1].Remark, try.Steps[2].Remark, try.Side}, []string{"A start.", "", "Guards.", "red"})
	sitetest.Expect(t, "done", try.take(try.ask("read")).Progress.Solved, true)
}

func TestWhoMayOpenASet(t *testing.T) {
	site := sitetest.New(t)
	s := newSet(t, site)
	pupil := site.Guest()
	try := s.open(pupil, s.add(toFind(mateInOne, "b7b9"))).play("d0d1")
	listsIt := func() bool { return strings.Contains(string(pupil.Get(site.URL+"/sets").Body), "Week 3") }
	sitetest.Expect(t, "among the pupil's sets", listsIt(), true)

	s.author.Do(http.MethodPatch, s.path, object{"shared": false}).OK()
	for _, client := range []*sitetest.Client{pupil, site.Visitor()} {
		client.Get(try.path).Refused(http.StatusNotFound, "not-found")
		client.Get(s.path+"/outline").Refused(http.StatusNotFound, "not-found")
	}
	try.ask("solution").Refused(http.StatusNotFound, "not-found")
	sitetest.Expect(t, "among the pupil's sets", listsIt(), false)
	s.author.Get(try.path).OK()
	pupil.Post("/coach/sets", object{"title": "Mine"}).Refused(http.StatusForbidden, "members-only")
}
