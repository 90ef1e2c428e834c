package teaching

import (
	"net/http"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/curriculum"
	"github.com/chuhe-xiangqi/chuhe/internal/site/learn"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

type lessonPages struct{ *server.Server }

func mountLessons(s *server.Server) {
	p := lessonPages{s}
	s.Handle("GET /lessons", pages.Loading(s, "lessons", p.loadPath))
	s.Handle("GET /lessons/{id}", pages.Loading(s, "lesson", p.loadChapter))
	s.Handle("GET /lessons/{stage}/{id}", pages.Loading(s, "lesson", p.loadChapter))
	s.Handle("GET /lessons/{stage}/end", pages.Loading(s, "stage-end", p.loadEnding))
}

type pathView struct {
	Stages []stageView
	Next   string // the address of the next step, if there is one
}

type stageView struct {
	ID, Set, Name, Emblem string
	Number                int
	Groups                []chapterGroup
	Solved                []string
	Started, Current      bool
}

// chapterGroup is the chapters under one heading. Only the first stage has headings.
type chapterGroup struct {
	Heading  string
	Chapters []chapterView
}

type chapterView struct {
	Address, Name, Emblem string
	Exercises, Solved     []string
}

type chapterPageView struct {
	chapterView
	Stage   stageView
	Intro   string
	Started bool
	Next    string // the address that follows the chapter
	Theme   string // of the puzzles that practise it, if any do
}

type endingView struct {
	Stage      stageView
	Total      int
	Unfinished []chapterView
	Following  *stageView
	Onwards    string // the address at which that stage goes on
	Practice   string // of the page on which to use what this one has taught
}

// learner describes the path to one visitor.
type learner struct {
	text     *i18n.Language
	progress curriculum.Progress
}

// learner has no progress while the database is away, when the lessons can still be looked at.
func (p lessonPages) learner(r *http.Request) learner {
	visitor := server.VisitorFrom(r.Context())
	progress, _ := curriculum.ReadProgress(r.Context(), p.DB, visitor.UserID())
	return learner{visitor.Text, progress}
}

func (p lessonPages) loadPath(r *http.Request) (any, error) {
	l := p.learner(r)
	var view pathView
	next, found := l.progress.Next()
	if found {
		view.Next = next.Address()
	}
	for index, stage := range curriculum.Stages() {
		view.Stages = append(view.Stages, l.stage(index))
		// A newcomer sees the five stages, and not yet their chapters.
		view.Stages[index].Current = stage.ID == next.Stage.ID && l.progress.IsStarted()
	}
	return view, nil
}

func (p lessonPages) loadChapter(r *http.Request) (any, error) {
	for stageIndex, stage := range curriculum.Stages() {
		index := slices.IndexFunc(stage.Chapters, func(c curriculum.Chapter) bool { return c.Address() == r.URL.Path })
		if index < 0 {
			continue
		}
		l, chapter := p.learner(r), stage.Chapters[index]
		return chapterPageView{
			chapterView: l.chapter(chapter),
			Stage:       l.stage(stageIndex),
			Intro:       chapter.Intro(l.text),
			Started:     l.progress.HasTried(stage.ID, chapter.Items),
			Next:        addressAfter(stage, index),
			Theme:       puzzleTheme(chapter),
		}, nil
	}
	return nil, store.ErrNotFound
}

func addressAfter(stage curriculum.Stage, chapter int) string {
	switch {
	case chapter+1 < len(stage.Chapters):
		return stage.Chapters[chapter+1].Address()
	case stage.ID == curriculum.Basics:
		return "/lessons#" + learn.FirstGame
	default:
		return "/lessons/" + stage.ID + "/end"
	}
}

// loadEnding serves the later stages. The first ends with its game, on the path's own page.
func (p lessonPages) loadEnding(r *http.Request) (any, error) {
	stages := curriculum.Stages()
	index := slices.IndexFunc(stages, func(s curriculum.Stage) bool { return s.ID == r.PathValue("stage") })
	if index <= 0 {
		return nil, store.ErrNotFound
	}
	l, stage := p.learner(r), stages[index]
	view := endingView{
		Stage:      l.stage(index),
		Total:      len(stage.Items()),
		Unfinished: l.unfinished(stage),
		Practice:   practiceAfter[stage.ID],
	}
	if index+1 < len(stages) {
		view.Following, view.Onwards = new(l.stage(index+1)), "/lessons#"+stages[index+1].ID
		if left := l.unfinished(stages[index+1]); len(left) > 0 {
			view.Onwards = left[0].Address
		}
	}
	return view, nil
}

func (l learner) stage(index int) stageView {
	stage := curriculum.Stages()[index]
	items := stage.Items()
	if stage.ID == curriculum.Basics {
		items = append(items, learn.FirstGame)
	}
	view := stageView{
		ID:      stage.ID,
		Set:     stage.Set(),
		Name:    stage.Name(l.text),
		Emblem:  pieceArt(xiangqi.NewPiece(xiangqi.Black, stage.Emblem)),
		Number:  index + 1,
		Solved:  l.progress.Solved(stage.ID, items),
		Started: l.progress.HasTried(stage.ID, items),
	}
	for i, chapter := range stage.Chapters {
		var heading string
		if stage.ID == curriculum.Basics {
			heading = l.text.T("lessons.chapters." + learn.Course()[i].Chapter)
		}
		if i == 0 || heading != view.Groups[len(view.Groups)-1].Heading {
			view.Groups = append(view.Groups, chapterGroup{Heading: heading})
		}
		group := &view.Groups[len(view.Groups)-1]
		group.Chapters = append(group.Chapters, l.chapter(chapter))
	}
	return view
}

func (l learner) chapter(chapter curriculum.Chapter) chapterView {
	return chapterView{
		Address:   chapter.Address(),
		Name:      chapter.Name(l.text),
		Emblem:    pieceArt(xiangqi.NewPiece(xiangqi.Red, chapter.Emblem)),
		Exercises: chapter.Items,
		Solved:    l.progress.Solved(chapter.Stage, chapter.Items),
	}
}

func (l learner) unfinished(stage curriculum.Stage) (left []chapterView) {
	for _, chapter := range stage.Chapters {
		if view := l.chapter(chapter); len(view.Solved) < len(view.Exercises) {
			left = append(left, view)
		}
	}
	return left
}
