// Package worksheetpages serves a coach's set, a chapter of the path or homework as a sheet to print.
package worksheetpages

import (
	"context"
	"errors"
	"html/template"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
	"github.com/chuhe-xiangqi/chuhe/internal/site/curriculum"
	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/teach"
	"github.com/chuhe-xiangqi/chuhe/internal/site/worksheet"
)

type area struct{ *server.Server }

// Mount adds the pages to the site.
func Mount(s *server.Server) error {
	a := area{s}
	s.Handle("GET /sets/{set}/print", pages.Loading(s, "worksheet", a.loadSet))
	s.Handle("GET /lessons/{stage}/{chapter}/print", pages.Loading(s, "worksheet", loadChapter))
	s.Handle("GET /homework/{id}/print", pages.Loading(s, "worksheet", a.loadHomework))
	return nil
}

type pageView struct {
	Title   string
	Back    string // the address of what is printed
	Own     bool   // the visitor may have the key
	WithKey bool
	Sheet   template.HTML
}

// loadSet reads the answers only for the author, so that nothing on a pupil's sheet can depend on them.
func (a area) loadSet(r *http.Request) (any, error) {
	ctx, id := r.Context(), r.PathValue("set")
	user := server.VisitorFrom(ctx).UserID()
	set, err := teach.Load(ctx, a.DB, user, id)
	view := pageView{Back: "/sets/" + id + "/edit", Own: true, WithKey: r.URL.Query().Get("key") != "no"}
	if errors.Is(err, store.ErrNotFound) {
		set, err = a.CoachSets.Questions(ctx, user, id)
		view = pageView{Back: "/sets/" + id}
	}
	if errors.Is(err, store.ErrNotFound) {
		return nil, server.Refuse(http.StatusNotFound, "sets.problem.closed.not-found")
	}
	if err != nil {
		return nil, err
	}
	return view.showing(r, set)
}

// loadChapter gives no key, because everybody is a pupil of the path.
func loadChapter(r *http.Request) (any, error) {
	stage, _ := curriculum.FindStage(r.PathValue("stage"))
	for _, chapter := range stage.Chapters {
		if chapter.ID != r.PathValue("chapter") || stage.ID == curriculum.Basics {
			continue
		}
		text := server.VisitorFrom(r.Context()).Text
		set := teach.Set{Title: chapter.Name(text), Description: chapter.Intro(text)}
		var err error
		if set.Items, err = pathQuestions(r.Context(), stage.Set(), chapter.Items); err != nil {
			return nil, err
		}
		return pageView{Back: chapter.Address()}.showing(r, set)
	}
	return nil, store.ErrNotFound
}

// pathQuestions returns exercises of a stage in the visitor's language, without their answers.
func pathQuestions(ctx context.Context, stageSet string, ids []string) (questions []teach.Item, err error) {
	text := server.VisitorFrom(ctx).Text
	for _, id := range ids {
		item, err := curriculum.Source{}.Item(ctx, exercise.Ref{Set: stageSet, Item: id}, 0)
		if err != nil {
			return nil, err
		}
		question := teach.Item{Kind: item.Kind, Task: text.T(item.Task.Message), Start: item.Start, Lead: item.Lead}
		question.Remarks = make([]string, len(item.Remarks))
		for i, remark := range item.Remarks {
			if remark.Message != "" {
				question.Remarks[i] = text.T(remark.Message)
			}
		}
		questions = append(questions, question)
	}
	return questions, nil
}

func (v pageView) showing(r *http.Request, set teach.Set) (view pageView, err error) {
	visitor := server.VisitorFrom(r.Context())
	sheet := worksheet.Sheet{
		Title:       set.Title,
		Description: set.Description,
		WithKey:     v.WithKey,
		Language:    visitor.Text,
		Notation:    visitor.Notation,
		Pieces:      artwork.PieceSet(pages.PreferencesOf(r).Pieces),
	}
	for _, item := range set.Items {
		sheet.Exercises = append(sheet.Exercises, worksheet.Exercise{Item: item})
	}
	v.Title = set.Title
	v.Sheet, err = sheet.Element()
	return v, err
}
