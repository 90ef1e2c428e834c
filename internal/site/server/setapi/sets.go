package setapi

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/teach"
)

// CoachSet is one of the visitor's own sets.
type CoachSet struct {
	ID          string      `json:"id"`
	ExerciseSet string      `json:"exerciseSet" doc:"Its ID in the routes under /sets, where it is solved"`
	Title       string      `json:"title"`
	Description string      `json:"description"`
	Shared      bool        `json:"shared" doc:"Whoever has the link may solve it"`
	Size        int         `json:"size" doc:"The number of items"`
	UpdatedAt   time.Time   `json:"updatedAt"`
	Items       []CoachItem `json:"items,omitempty" doc:"Left out of a list of sets"`
}

// CoachSets lists the visitor's sets, the latest first.
type CoachSets struct {
	Sets []CoachSet `json:"sets"`
}

// CoachSetChange holds the fields of a set that are to be set. A new set needs a title.
type CoachSetChange struct {
	Title       *string `json:"title,omitempty"`
	Description *string `json:"description,omitempty"`
	Shared      *bool   `json:"shared,omitempty"`
}

func (c CoachSetChange) applyTo(heading *teach.Heading) {
	if c.Title != nil {
		heading.Title = *c.Title
	}
	if c.Description != nil {
		heading.Description = *c.Description
	}
	if c.Shared != nil {
		heading.Shared = *c.Shared
	}
}

type setReply = server.Reply[CoachSet]

func (a *area) mountSets() {
	create := server.Created(server.Post("/coach/sets", "create-coach-set", "Make a set of exercises"))
	change := server.Put(setRoute, "change-coach-set", "Change a set's title, description or sharing")
	change.Method = http.MethodPatch

	forAuthor(a, a.lookups, server.Get("/coach/sets", "list-coach-sets", "List my sets"), a.listSets)
	forAuthor(a, a.changes, limited(create, maxHeadingBytes), a.createSet)
	forAuthor(a, a.lookups, server.Bulky(server.Get(setRoute, "get-coach-set", "Get one of my sets, with its answers and warnings")), a.getSet)
	forAuthor(a, a.changes, limited(change, maxHeadingBytes), a.changeSet)
	forAuthor(a, a.changes, server.Delete(setRoute, "delete-coach-set", "Delete a set, with pupils' work on it"), a.deleteSet)
	forAuthor(a, a.imports, server.Get("/account/sets", "export-coach-sets", "Download all my sets, as JSON with one line a set"), a.exportSets)
}

func viewHeading(set teach.Set) CoachSet {
	return CoachSet{
		ID:          set.ID,
		ExerciseSet: teach.ExerciseSet(set.ID),
		Title:       set.Title,
		Description: set.Description,
		Shared:      set.Shared,
		Size:        set.Size,
		UpdatedAt:   set.UpdatedAt,
	}
}

// loadSet returns one of the visitor's own sets with its items.
func (a *area) loadSet(ctx context.Context, id string) (CoachSet, error) {
	set, err := teach.Load(ctx, a.DB, userOf(ctx), id)
	if err != nil {
		return CoachSet{}, err
	}
	view := viewHeading(set)
	view.Items, err = a.viewItems(ctx, set.Items...)
	return view, err
}

func (a *area) listSets(ctx context.Context, _ *struct{}) (*server.Reply[CoachSets], error) {
	sets, err := teach.List(ctx, a.DB, userOf(ctx))
	list := CoachSets{Sets: []CoachSet{}}
	for _, set := range sets {
		list.Sets = append(list.Sets, viewHeading(set))
	}
	return &server.Reply[CoachSets]{Body: list}, err
}

func (a *area) createSet(ctx context.Context, in *struct{ Body CoachSetChange }) (*setReply, error) {
	var heading teach.Heading
	in.Body.applyTo(&heading)
	set, err := a.CoachSets.Create(ctx, userOf(ctx), heading)
	return &setReply{Body: viewHeading(set)}, err
}

type setInput struct {
	CoachSetPath
	server.ViewOptions
}

func (a *area) getSet(ctx context.Context, in *setInput) (*setReply, error) {
	set, err := a.loadSet(ctx, in.Set)
	return &setReply{Body: set}, err
}

type setChangeInput struct {
	CoachSetPath
	Body CoachSetChange
}

func (a *area) changeSet(ctx context.Context, in *setChangeInput) (*setReply, error) {
	if err := a.CoachSets.Describe(ctx, userOf(ctx), in.Set, in.Body.applyTo); err != nil {
		return nil, err
	}
	set, err := teach.Find(ctx, a.DB, in.Set)
	return &setReply{Body: viewHeading(set)}, err
}

func (a *area) deleteSet(ctx context.Context, in *CoachSetPath) (*struct{}, error) {
	return nil, a.CoachSets.Delete(ctx, userOf(ctx), in.Set)
}

func (a *area) exportSets(ctx context.Context, _ *struct{}) (*huma.StreamResponse, error) {
	sets, err := teach.List(ctx, a.DB, userOf(ctx))
	if err != nil {
		return nil, err
	}
	return &huma.StreamResponse{Body: func(response huma.Context) {
		response.SetHeader("Content-Type", "application/jsonl")
		response.SetHeader("Content-Disposition", `attachment; filename="chuhe-sets.jsonl"`)
		response.SetStatus(http.StatusOK)
		a.FinishExport(ctx, a.writeSets(ctx, response.BodyWriter(), sets))
	}}, nil
}

func (a *area) writeSets(ctx context.Context, w io.Writer, sets []teach.Set) error {
	encoder := json.NewEncoder(w)
	for _, listed := range sets {
		set, err := a.loadSet(ctx, listed.ID)
		if err != nil {
			return err
		}
		if err := encoder.Encode(set); err != nil {
			return err
		}
	}
	return nil
}
