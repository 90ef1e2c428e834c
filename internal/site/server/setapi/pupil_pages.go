package setapi

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/teach"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

// CoachOutline is a set as a pupil sees it. It has no answers.
type CoachOutline struct {
	ID          string          `json:"id"`
	ExerciseSet string          `json:"exerciseSet" doc:"Its ID in the routes under /sets, where it is solved"`
	Title       string          `json:"title"`
	Description string          `json:"description"`
	Author      string          `json:"author"`
	Own         bool            `json:"own" doc:"The visitor is its author"`
	Items       []CoachQuestion `json:"items"`
}

// CoachQuestion is an item as a list shows it.
type CoachQuestion struct {
	ID     string        `json:"id"`
	Number int           `json:"number"`
	Kind   exercise.Kind `json:"kind" enum:"find,win,hold,read"`
	Title  string        `json:"title" doc:"The author's, or else its number in words"`
	Goal   string        `json:"goal" doc:"Who moves and what is asked, in words"`
	FEN    string        `json:"fen" doc:"The position to solve, or the first to read"`
	Side   string        `json:"side" enum:"red,black" doc:"Who moves there"`
}

func viewQuestion(text *i18n.Language, item teach.Item, index int) CoachQuestion {
	position := item.Diagram()
	side := position.Turn().String()
	goal := cmp.Or(item.Goal(text), text.T("sets.kind.read"))
	title := cmp.Or(item.Title, text.T("sets.untitled", "Number", index+1))
	return CoachQuestion{ID: item.ID, Number: index + 1, Kind: item.Kind, Title: title, Goal: goal, FEN: position.FEN(), Side: side}
}

func (a *area) mountPupilPages() {
	outline := server.Get(setRoute+"/outline", "get-coach-set-outline", "Get a set that I may solve, without its answers")
	server.Operation(a.Server, server.Guarded(outline, a.lookups.ByUser), func(ctx context.Context, in *CoachSetPath) (*server.Reply[CoachOutline], error) {
		outline, err := a.outline(ctx, in.Set)
		return &server.Reply[CoachOutline]{Body: outline}, err
	})
	a.Handle("GET /sets/{set}", pages.Loading(a.Server, "set", a.setPage))
	a.Handle("GET /sets/{set}/items/{item}", pages.Loading(a.Server, "set-item", a.itemPage))
}

func (a *area) outline(ctx context.Context, id string) (CoachOutline, error) {
	set, err := a.CoachSets.Questions(ctx, userOf(ctx), id)
	if errors.Is(err, store.ErrNotFound) {
		return CoachOutline{}, server.Refuse(http.StatusNotFound, "sets.problem.closed.not-found")
	}
	outline := CoachOutline{
		ID:          set.ID,
		ExerciseSet: teach.ExerciseSet(set.ID),
		Title:       set.Title,
		Description: set.Description,
		Author:      set.OwnerName,
		Own:         set.Owner == userOf(ctx),
		Items:       make([]CoachQuestion, len(set.Items)),
	}
	for i, item := range set.Items {
		outline.Items[i] = viewQuestion(server.VisitorFrom(ctx).Text, item, i)
	}
	return outline, err
}

func (a *area) setPage(r *http.Request) (any, error) {
	ctx := r.Context()
	outline, err := a.outline(ctx, r.PathValue("set"))
	if err != nil {
		return nil, err
	}
	summary, err := a.Exercises.Summary(ctx, userOf(ctx), outline.ExerciseSet)
	return map[string]any{"Set": outline, "Summary": summary}, err
}

func (a *area) itemPage(r *http.Request) (any, error) {
	outline, err := a.outline(r.Context(), r.PathValue("set"))
	if err != nil {
		return nil, err
	}
	index := slices.IndexFunc(outline.Items, func(item CoachQuestion) bool { return item.ID == r.PathValue("item") })
	if index < 0 {
		return nil, store.ErrNotFound
	}
	return map[string]any{"Set": outline, "Item": outline.Items[index]}, nil
}
