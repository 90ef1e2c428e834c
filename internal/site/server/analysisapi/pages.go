package analysisapi

import (
	"errors"
	"net/http"
	"strconv"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// boardPage is the data of the analysis board.
type boardPage struct {
	Tree    *analysis.Tree `json:"tree"`
	Saved   *AnalysisEntry `json:"saved,omitempty"`
	Side    string         `json:"side,omitempty"`
	Warning string         `json:"-"`
	Engines []string       `json:"-"`
}

// reviewPage is the data of a review: the review, or what its script is to
// request. Opening the address starts nothing, so neither does a link's preview.
type reviewPage struct {
	Review  *Review        `json:"review,omitempty"`
	Request *ReviewRequest `json:"request,omitempty"`
	Engines []string       `json:"-"`
}

func (a *area) mountPages() {
	a.Handle("GET /analysis", a.InTurn(pages.Loading(a.Server, "analysis", a.loadBoard)))
	a.Handle("GET /analysis/{id}", a.InTurn(pages.Loading(a.Server, "analysis", a.loadSaved)))
	a.Handle("GET /editor", pages.Handler("editor"))
	a.Handle("GET /review", pages.Loading(a.Server, "review", a.loadLibraryReview))
	a.Handle("GET /review/{id}", a.InTurn(pages.Loading(a.Server, "review", a.loadReview)))
}

func (a *area) loadBoard(r *http.Request) (any, error) {
	found, err := a.open(r.Context(), r.URL.Query())
	if err != nil {
		return nil, err
	}
	page := boardPage{Engines: a.Externals.Names(), Side: found.side, Warning: strings.Join(fitToBoard(r.Context(), found.record), " ")}
	page.Tree, err = describeTree(r.Context(), found.record, found.rules)
	return page, err
}

func (a *area) loadSaved(r *http.Request) (any, error) {
	saved, err := a.findSaved(r.Context(), r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	return boardPage{Engines: a.Externals.Names(), Tree: saved.Tree, Saved: &saved.AnalysisEntry}, nil
}

func (a *area) loadReview(r *http.Request) (any, error) {
	id := r.PathValue("id")
	view, err := a.viewReview(r.Context(), id)
	if !errors.Is(err, store.ErrNotFound) {
		return reviewPage{Engines: a.Externals.Names(), Review: view}, err
	}
	request := &ReviewRequest{Game: id}
	_, err = a.gameToReview(r.Context(), request)
	return reviewPage{Engines: a.Externals.Names(), Request: request}, err
}

func (a *area) loadLibraryReview(r *http.Request) (any, error) {
	id, err := strconv.ParseInt(r.URL.Query().Get("library"), 10, 64)
	if err != nil || id <= 0 {
		return nil, store.ErrNotFound
	}
	return reviewPage{Engines: a.Externals.Names(), Request: &ReviewRequest{Library: id}}, nil
}
