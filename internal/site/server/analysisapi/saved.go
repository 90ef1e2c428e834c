package analysisapi

import (
	"context"
	"net/http"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

// AnalysisEntry is a saved analysis without its moves.
type AnalysisEntry struct {
	ID        string    `json:"id" doc:"Whoever knows it can read the analysis"`
	Version   int64     `json:"version"`
	Mine      bool      `json:"mine" doc:"The visitor may change it"`
	Title     string    `json:"title"`
	Nodes     int       `json:"nodes" doc:"The number of moves, variations included"`
	UpdatedAt time.Time `json:"updatedAt"`
}

// Analysis is a saved analysis.
type Analysis struct {
	AnalysisEntry
	Tree *analysis.Tree `json:"tree"`
}

// AnalysisList is a user's saved analyses.
type AnalysisList struct {
	Analyses []AnalysisEntry `json:"analyses" doc:"The latest first"`
}

// AnalysisChange replaces a saved analysis.
type AnalysisChange struct {
	Version int64         `json:"version" doc:"The version that was edited"`
	Tree    analysis.Tree `json:"tree"`
}

type byID struct {
	ID string `path:"id" maxLength:"64"`
}

type additionRequest struct {
	Reuse bool `query:"reuse" doc:"If I have saved the same tree and never changed it, return that analysis"`
	Body  analysis.Tree
}

type changeRequest struct {
	ID    string `path:"id" maxLength:"64"`
	Reuse bool   `query:"reuse" doc:"If the version after the one edited is this very tree, return it rather than refuse"`
	Body  AnalysisChange
}

func (a *area) mountSaved() {
	add := server.Created(server.Post("/analyses", "create-analysis", "Save an analysis"))
	add.MaxBodyBytes = maxTreeBytes
	server.Operation(a.Server, server.Guarded(add, server.NeedsUser, a.additions.ByUser), a.addSaved)

	replace := server.Post("/analyses/{id}", "replace-analysis", "Save an analysis again")
	replace.Method, replace.MaxBodyBytes = http.MethodPut, maxTreeBytes
	server.Operation(a.Server, server.Guarded(replace, server.NeedsUser, a.saves.ByUser), a.replaceSaved)

	remove := server.Delete("/analyses/{id}", "delete-analysis", "Delete an analysis")
	server.Operation(a.Server, server.Guarded(remove, server.NeedsUser, a.saves.ByUser), a.removeSaved)

	server.Operation(a.Server, server.Bulky(server.Get("/analyses", "list-analyses", "List my analyses")), a.listSaved)
	server.Operation(a.Server, server.Bulky(server.Get("/analyses/{id}", "get-analysis", "Get a saved analysis")),
		func(ctx context.Context, in *byID) (*server.Reply[*Analysis], error) {
			saved, err := a.findSaved(ctx, in.ID)
			return &server.Reply[*Analysis]{Body: saved}, err
		})
}

func entryOf(ctx context.Context, saved *analysis.Saved) AnalysisEntry {
	return AnalysisEntry{
		ID:        saved.ID,
		Version:   saved.Version,
		Mine:      saved.Owner == server.VisitorFrom(ctx).UserID(),
		Title:     saved.Title,
		Nodes:     saved.Moves,
		UpdatedAt: saved.UpdatedAt,
	}
}

func (a *area) findSaved(ctx context.Context, id string) (*Analysis, error) {
	size, err := a.Analyses.Size(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := server.MakeRoom(ctx, size); err != nil {
		return nil, err
	}
	saved, err := a.Analyses.Find(ctx, id)
	if err != nil {
		return nil, err
	}
	return &Analysis{entryOf(ctx, saved), saved.Tree}, saved.Tree.Describe(server.VisitorFrom(ctx).Notation.Format)
}

func (a *area) addSaved(ctx context.Context, in *additionRequest) (*server.Reply[AnalysisEntry], error) {
	user := server.VisitorFrom(ctx).UserID()
	add := a.Analyses.Add
	if in.Reuse {
		add = a.Analyses.AddOnce
	}
	saved, err := add(ctx, user, &in.Body)
	if err != nil {
		return nil, a.PlaceFault(ctx, err)
	}
	return &server.Reply[AnalysisEntry]{Body: entryOf(ctx, saved)}, nil
}

func (a *area) replaceSaved(ctx context.Context, in *changeRequest) (*server.Reply[AnalysisEntry], error) {
	user := server.VisitorFrom(ctx).UserID()
	replace := a.Analyses.Replace
	if in.Reuse {
		replace = a.Analyses.ReplaceOnce
	}
	saved, err := replace(ctx, in.ID, user, in.Body.Version, &in.Body.Tree)
	if err != nil {
		return nil, a.PlaceFault(ctx, err)
	}
	return &server.Reply[AnalysisEntry]{Body: entryOf(ctx, saved)}, nil
}

func (a *area) removeSaved(ctx context.Context, in *byID) (*struct{}, error) {
	user := server.VisitorFrom(ctx).UserID()
	return nil, a.Analyses.Remove(ctx, in.ID, user)
}

func (a *area) listSaved(ctx context.Context, _ *struct{}) (*server.Reply[AnalysisList], error) {
	user, err := server.RequireUser(ctx)
	if err != nil {
		return nil, err
	}
	saved, err := a.Analyses.List(ctx, user.ID)
	list := AnalysisList{Analyses: make([]AnalysisEntry, len(saved))}
	for i := range saved {
		list.Analyses[i] = entryOf(ctx, &saved[i])
	}
	return &server.Reply[AnalysisList]{Body: list}, err
}
