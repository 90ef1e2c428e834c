package classapi

import (
	"context"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/class"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/teach"
)

type classPage struct {
	CoachedClass
	Frame  string
	Sets   []option
	Stages [][]option // each stage as a whole, followed by its chapters
}

// option is something that can be set as homework.
type option struct {
	class.Choice
	Title string
	Items int
}

type homeworkRow struct {
	ClassHomework
	Pupils int
}

type pupilRow struct {
	ClassPupil
	Class string
}

func (a *area) mountClassPage() {
	a.Handle("GET /classes/{id}", pages.ForUsers(pages.Loading(a.Server, "class", a.loadClassPage)))
	a.handleFeed("/api/v1/pages/classes/{id}/socket", a.drawClass)
}

func classFrame(c class.Class) string { return frameOf(c.Settings, c.Code) }

func (a *area) loadClassPage(r *http.Request) (any, error) {
	coach, err := a.asCoach(r.Context(), r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	offer, err := coach.Offer(r.Context())
	page := classPage{CoachedClass: viewCoached(coach.Class), Frame: classFrame(coach.Class)}
	page.Sets = viewAll(offer.Sets, func(set teach.Set) option {
		return option{class.Choice{Set: teach.ExerciseSet(set.ID)}, set.Title, set.Size}
	})
	for _, parts := range offer.Stages {
		page.Stages = append(page.Stages, viewAll(parts, func(part class.Material) option {
			return option{part.Choice, part.ShortTitle(server.VisitorFrom(r.Context()).Text), len(part.Items)}
		}))
	}
	return page, err
}

func (a *area) drawClass(ctx context.Context, id string) (drawing, error) {
	coach, err := a.asCoach(ctx, id)
	if err != nil {
		return drawing{}, err
	}
	details, err := a.details(ctx, coach)
	if err != nil {
		return drawing{}, err
	}
	homework, err := drawRows(ctx, pages.Fragment{Page: "class", Template: "class-homework"},
		viewAll(details.Homework, func(each ClassHomework) homeworkRow { return homeworkRow{each, len(details.Pupils)} }),
		func(row homeworkRow) any { return row.ID })
	if err != nil {
		return drawing{}, err
	}
	pupils, err := drawRows(ctx, pages.Fragment{Page: "class", Template: "class-pupil"},
		viewAll(details.Pupils, func(each ClassPupil) pupilRow { return pupilRow{each, id} }),
		func(row pupilRow) any { return row.ID })
	lists := map[string][]pages.Row{"homework": homework, "pupils": pupils}
	return drawing{frame: classFrame(coach.Class), lists: lists, topics: []string{class.Topic(id)}}, err
}
