package classapi_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/curriculum"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/classapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/exerciseapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/teach"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestHomeworkOpensAtItsStart(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		s := openClass(t, site, "Heron")
		fox := s.admit(register(site, "Fox"), "")
		member, err := site.Club.Member(t.Context(), "Fox")
		must.Succeed(t, err)
		next := func() string {
			assignment, _, err := site.Classes.NextHomework(t.Context(), member.ID)
			must.Succeed(t, err)
			return assignment.ID
		}
		set := teach.ExerciseSet(s.makeSet(1).ID)
		homework := s.assign(set, day)
		item := "/sets/" + homework.Exercises + "/items/item0"

		sitetest.Expect(t, "the status", sitetest.Read[classapi.MyHomework](fox.Get("/homework")).Homework[0].Status, "upcoming")
		fox.Get("/sets/"+homework.Exercises).Refused(403, "not-started")
		fox.Get(item).Refused(403, "not-started")
		fox.Post(item+"/solution", object{"token": ""}).Refused(403, "not-started")
		if page := string(fox.Get(site.URL + "/homework/" + homework.ID).OK().Body); strings.Contains(page, "item0") {
			t.Error("the page names the items early")
		}
		s.coach.Get(item).OK()
		sitetest.Expect(t, "the inbox", notices(fox), "")
		sitetest.Expect(t, "the next homework", next(), "")

		site.Advance(day)
		sitetest.Eventually(t, "the pupil is told", func() bool {
			must.Succeed(t, site.Jobs.Drain(t.Context(), site.Classes.StartWorker()))
			return notices(fox) == "homework-started"
		})
		sitetest.Expect(t, "the next homework", next(), homework.ID)
		if body := string(fox.Get(item).OK().Body); strings.Contains(body, "centre") {
			t.Errorf("the explanation comes early: %s", body)
		}
		fox.Post(item+"/hint", object{"token": work(fox, homework, 0, "").Token}).Refused(403, "try-first")
		fox.Get("/sets/"+set+"/items/item0").Refused(404, "not-found")

		dates := object{"start": site.Now().Add(time.Hour), "due": homework.Due}
		s.coach.Do(http.MethodPut, "/homework/"+homework.ID+"/dates", dates).OK()
		sitetest.Expect(t, "the inbox after a postponement", notices(fox), "")
		dates["start"] = site.Now().Add(-time.Hour)
		s.coach.Do(http.MethodPut, "/homework/"+homework.ID+"/dates", dates).OK()
		sitetest.Expect(t, "the inbox after a new start", notices(fox), "homework-started")
		work(fox, homework, 0, answer)
		sitetest.Expect(t, "the next homework", next(), "")
	})
}

func TestHomeworkIsRefusedWithTheCause(t *testing.T) {
	site := sitetest.New(t)
	s, other := openClass(t, site, "Heron"), openClass(t, site, "Stork")
	now := site.Now()
	for code, request := range map[string][]object{
		"due-in-past":      {{"set": "course", "due": now.Add(-day)}},
		"due-before-start": {{"set": "course", "start": now.Add(2 * day), "due": now.Add(day)}},
		"due-too-far":      {{"set": "course", "due": now.AddDate(3, 0, 0)}},
		"empty-set":        {{"set": teach.ExerciseSet(s.makeSet(0).ID), "due": now.Add(day)}},
		"unknown-set": {
			{"set": teach.ExerciseSet(other.makeSet(1).ID), "due": now.Add(day)},
			{"set": other.assignOwn(1).Exercises, "due": now.Add(day)},
			{"set": "repertoire.red", "due": now.Add(day)},
			{"set": "course", "chapter": "none", "due": now.Add(day)},
		},
	} {
		for _, each := range request {
			s.coach.Post(s.path+"/homework", each).Refused(422, code)
		}
	}
	for range 2 {
		s.coach.Post(s.path+"/homework", object{"set": "course", "due": now.Add(day)}).OK()
	}
	sitetest.Expect(t, "the homework after a double tap", len(s.details().Homework), 1)
	later := s.coach.Post(s.path+"/homework", object{"set": "course", "start": now.Add(time.Hour), "due": now.Add(day)})
	sitetest.Expect(t, "the same with another start", sitetest.Read[classapi.ClassHomework](later).Status, "upcoming")
}

func describe(cell classapi.GridCell) string {
	text := fmt.Sprint(cell.State, cell.SolvedOnTry)
	if cell.Helped {
		text += " helped"
	}
	if cell.Late {
		text += " late"
	}
	if cell.Outdated {
		text += " outdated"
	}
	for _, wrong := range cell.Wrong {
		text += " " + wrong.Text
	}
	return text
}

func TestTheGridShowsWhoSolvedWhatAndHow(t *testing.T) {
	sitetest.EachCluster(t, func(t *testing.T, nodes [2]*sitetest.Site) {
		s := openClass(t, nodes[0], "Heron")
		homework := s.assignOwn(2)
		fox, owl, elk := s.guest("Fox"), s.guest("<Owl>"), s.guest("Elk")
		socket := s.coach.At(nodes[1].URL).Dial("/pages/homework/" + homework.ID + "/socket")
		first := sitetest.Await[classapi.CoachListsMessage](socket, "lists", nil)

		work(fox, homework, 0, answer)
		work(fox, homework, 1, "c3c4 b0c2 hint "+answer)
		work(owl, homework, 1, "b0c2 b0c2 restart")
		work(s.coach, homework, 0, "a0a1")
		remove(owl, "/sets/"+homework.Exercises+"/progress").Refused(403, "homework-kept")
		remove(owl, "/sets/"+homework.Set+"/progress").OK()
		remove(owl, "/account/classes/"+s.ID).OK()
		s.admit(owl, "<Owl>")
		work(elk, homework, 1, "b0c2 solution")
		nodes[0].Advance(3 * day)
		work(elk, homework, 1, answer)
		work(fox, homework, 0, "restart "+answer) // practice is not late

		grid := s.grid(homework)
		var rows []string
		for _, row := range grid.Rows {
			rows = append(rows, fmt.Sprint(row.Pupil.Name, ": ", describe(row.Cells[0]), ", ", describe(row.Cells[1])))
		}
		sitetest.Expect(t, "the grid", strings.Join(rows, "; "),
			"<Owl>: new0, unsolved0 H8+7; Elk: new0, solved3 helped late H8+7; Fox: solved1, solved3 helped P7+1 H8+7")
		sitetest.Expect(t, "who finished", grid.Homework.Finished, 1)
		sitetest.Expect(t, "who finished, in the class's list", s.details().Homework[0].Finished, 1)
		chinese := sitetest.Read[classapi.HomeworkGrid](s.coach.Get("/homework/" + homework.ID + "/grid?notation=chinese")).Items[1]
		sitetest.Expect(t, "the commonest", fmt.Sprint(chinese.Mistakes[0].Text, chinese.Mistakes[0].Pupils), "马八进七[<Owl> Elk Fox]")

		sitetest.Await(socket, "lists", func(message classapi.CoachListsMessage) bool {
			drawn := fmt.Sprint(message.Lists)
			if strings.Contains(drawn, "<Owl>") || message.Frame != first.Frame {
				t.Errorf("the update is %+v", message)
			}
			return strings.Contains(drawn, "solved late")
		})
		set := "/coach/sets/" + strings.TrimPrefix(homework.Set, "coach.")
		remove(s.coach, set+"/items/item1").OK()
		sitetest.Expect(t, "the rows of work at the other item", countRows(t, nodes[0], "exercise_progress"), 2)
		sitetest.Expect(t, "the first pupil's cells", len(s.grid(homework).Rows[0].Cells), 1)
		remove(s.coach, set).OK()
		sitetest.Await(socket, "lists", func(message classapi.CoachListsMessage) bool { return message.Frame == "" })
		sitetest.Expect(t, "the pupil's homework", len(sitetest.Read[classapi.MyHomework](fox.Get("/homework")).Homework), 0)
		sitetest.Expect(t, "the pupil's inbox", notices(fox), "")
		sitetest.Expect(t, "the rows of work", countRows(t, nodes[0], "exercise_progress"), 0)
	})
}

func TestTheGridFollowsAnEditedExercise(t *testing.T) {
	site := sitetest.New(t)
	s := openClass(t, site, "Heron")
	set := s.makeSet(1)
	homework, fox := s.assign(teach.ExerciseSet(set.ID), 0), s.guest("Fox")
	cell := func() string { return describe(s.grid(homework).Rows[0].Cells[0]) }
	edit := func(change func(*teach.Item)) {
		item, err := teach.LoadItem(t.Context(), site.DB, s.coachID(), set.ID, "item0")
		must.Succeed(t, err)
		change(&item)
		must.Succeed(t, site.CoachSets.Replace(t.Context(), s.coachID(), set.ID, item))
	}
	sitetest.Expect(t, "the pupil is told the goal", strings.Contains(pageAt(fox, "/homework/"+homework.ID), "Find Red’s move."), true)
	work(fox, homework, 0, "c3c4 b0c2 "+answer)

	edit(func(item *teach.Item) { item.Title = "Only words" })
	sitetest.Expect(t, "after a new title", cell(), "solved3 P7+1 H8+7")
	pawn, err := xiangqi.ParseMove("c3c4")
	must.Succeed(t, err)
	edit(func(item *teach.Item) { item.Lines = [][]xiangqi.Move{{pawn}} })
	sitetest.Expect(t, "after a new answer", cell(), "solved3 outdated H8+7")
	work(fox, homework, 0, answer)
	sitetest.Expect(t, "after a try at the new one", cell(), "solved3 outdated H8+7 C2=5")
	work(fox, homework, 0, "c3c4")
	sitetest.Expect(t, "after solving it", cell(), "solved3 H8+7 C2=5")
}

func TestALargeSetIsSplitOverTables(t *testing.T) {
	site := sitetest.New(t)
	s := openClass(t, site, "Heron")
	homework := s.assignOwn(31)
	page := func() string { return string(s.coach.Get(site.URL + "/homework/" + homework.ID + "/grid").OK().Body) }
	sitetest.Expect(t, "the tables with no pupil", strings.Count(page(), "<table"), 0)
	work(s.guest("Fox"), homework, 30, answer)
	drawn := page()
	sitetest.Expect(t, "the tables", strings.Count(drawn, "<table"), 2)
	sitetest.Expect(t, "the empty cells", strings.Count(drawn, `<td class="new"`), 30)
	sitetest.Expect(t, "the totals", strings.Count(drawn, ">1/31<"), 2)
}

func TestOnlyTheCoachSeesAClass(t *testing.T) {
	site := sitetest.New(t)
	s, other := openClass(t, site, "Heron"), openClass(t, site, "Stork")
	homework := s.assignOwn(1)
	classmate := s.admit(register(site, "Otter"), "")
	other.admit(classmate, "")
	pupil := fmt.Sprint(s.path, "/pupils/", s.details().Pupils[0].ID)
	dates := object{"due": homework.Due}

	for _, outsider := range []*sitetest.Client{classmate, other.coach, organiser(t, site)} {
		for _, path := range []string{
			s.path, "/homework/" + homework.ID + "/grid", "/pages" + s.path + "/socket", "/pages/homework/" + homework.ID + "/socket",
			site.URL + s.path, site.URL + s.path + "/cards", site.URL + "/homework/" + homework.ID + "/grid",
		} {
			sitetest.Expect(t, path, outsider.Get(path).Status, 404)
		}
		for _, path := range []string{s.path, s.path + "/code", pupil, "/homework/" + homework.ID} {
			remove(outsider, path).Refused(404, "not-found")
		}
		outsider.Post(s.path, object{"strangerChat": true}).Refused(404, "not-found")
		outsider.Post(s.path+"/code", nil).Refused(404, "not-found")
		outsider.Post(s.path+"/homework", object{"set": "course", "due": homework.Due}).Refused(404, "not-found")
		outsider.Do(http.MethodPut, "/homework/"+homework.ID+"/dates", dates).Refused(404, "not-found")
		if outsider != classmate {
			outsider.Get("/sets/"+homework.Exercises+"/items/item0").Refused(404, "not-found")
		}
	}
	remove(other.coach, fmt.Sprint(other.path, "/pupils/", s.details().Pupils[0].ID)).OK()
	sitetest.Expect(t, "the pupils", s.names(), "Otter")
}

func TestAChapterAsHomeworkCountsOnThePath(t *testing.T) {
	site := sitetest.New(t)
	s := openClass(t, site, "Heron")
	fox := s.guest("Fox")
	stage, _ := curriculum.FindStage("tactics")
	chapter := stage.Chapters[0]
	request := object{"set": stage.Set(), "chapter": chapter.ID, "due": site.Now().Add(day)}
	homework := sitetest.Read[classapi.ClassHomework](s.coach.Post(s.path+"/homework", request))
	sitetest.Expect(t, "the items", homework.Items, len(chapter.Items))

	// The path shows the solution, which the pupil then plays as homework.
	last, onPath := len(chapter.Items)-1, classapi.ClassHomework{Homework: classapi.Homework{Exercises: stage.Set()}}
	shown := work(s.coach, onPath, last, "solution")
	var moves []string
	for _, step := range shown.Steps[shown.Begin+1:] {
		if step.Own {
			moves = append(moves, step.Move)
		}
	}
	sitetest.Expect(t, "help before a try", work(fox, homework, last, "").MustTry, true)
	work(fox, homework, last, strings.Join(moves, " "))
	sitetest.Expect(t, "solved on the path", sitetest.Read[exerciseapi.ExerciseSet](fox.Get("/sets/"+stage.Set())).Solved, 1)

	remove(fox, "/sets/"+stage.Set()+"/progress").OK()
	sitetest.Expect(t, "the try after starting the path over", s.grid(homework).Rows[0].Cells[last].SolvedOnTry, 1)
}
