package classapi

import (
	"context"
	"errors"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/class"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/exerciseapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
)

type classesPage struct {
	MyClasses
	Homework []PupilHomework
}

type homeworkPage struct {
	Homework
	IsCoach      bool
	HasWorksheet bool
	Progress     exerciseapi.ExerciseSet // has no items before the start
	Sections     []section
	Description  string            // of a coach's set
	Goals        map[string]string // of its items, by their IDs
}

// section is the caption of some items in a row, by their indexes.
type section struct {
	class.Caption
	From, To int
}

func sectionsOf(captions []class.Caption) (sections []section) {
	for i, caption := range captions {
		switch {
		case caption == class.Caption{}:
		case i > 0 && caption == captions[i-1]:
			sections[len(sections)-1].To = i
		default:
			sections = append(sections, section{caption, i, i})
		}
	}
	return sections
}

func (a *area) mountClassesPage() {
	a.Handle("GET /classes", pages.Loading(a.Server, "classes", func(r *http.Request) (any, error) {
		classes, err := a.myClasses(r.Context())
		if err != nil {
			return nil, err
		}
		homework, err := a.myHomework(r.Context())
		return classesPage{classes, homework}, err
	}))
	draw := a.reading(server.Get("/pages/classes/homework", "draw-homework", "Draw my homework"))
	pages.ListOperation(a.Server, draw, "homework", func(ctx context.Context, _ int64) ([]pages.Row, error) {
		homework, err := a.myHomework(ctx)
		if err != nil {
			return nil, err
		}
		fragment := pages.Fragment{Page: "classes", Template: "pupil-homework"}
		return drawRows(ctx, fragment, homework, func(each PupilHomework) any { return each.ID })
	})
}

func (a *area) mountHomeworkPage() {
	a.Handle("GET /homework/{id}", pages.ForUsers(pages.Loading(a.Server, "homework", a.loadHomeworkPage)))
}

func (a *area) loadHomeworkPage(r *http.Request) (any, error) {
	ctx, visitor := r.Context(), server.VisitorFrom(r.Context())
	assignment, err := a.Classes.OpenHomework(ctx, visitor.UserID(), r.PathValue("id"))
	page := homeworkPage{
		Homework:     a.viewHomework(visitor.Text, assignment.Homework, assignment.Material),
		Description:  assignment.Material.Questions().Description,
		HasWorksheet: assignment.HasWorksheet(),
		IsCoach:      assignment.Coach == visitor.UserID(),
		Goals:        map[string]string{},
		Sections:     sectionsOf(assignment.Material.Captions(visitor.Text)),
	}
	if errors.Is(err, class.ErrNotStarted) {
		return page, nil
	}
	if err != nil {
		return nil, err
	}
	for _, item := range assignment.Material.Questions().Items {
		page.Goals[item.ID] = item.Goal(visitor.Text)
	}
	summary, err := a.Exercises.Summary(ctx, visitor.UserID(), assignment.Exercises())
	page.Progress = exerciseapi.ViewSet(assignment.Exercises(), summary)
	return page, err
}
