package libraryapi

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/explorer"
	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/puzzle"
	"github.com/chuhe-xiangqi/chuhe/internal/site/role"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const gamesPerPage = 25

func (a *area) mountPages() {
	a.Handle("GET /library", pages.Loading(a.Server, "library", a.loadLibrary))
	a.Handle("GET /library/import", pages.Loading(a.Server, "import", a.loadImport))
	a.Handle("GET /explorer", pages.Loading(a.Server, "explorer", loadExplorer))
	a.Handle("GET /puzzles", pages.Loading(a.Server, "puzzles", a.loadPuzzle))
	a.Handle("GET /puzzles/{id}", pages.Loading(a.Server, "puzzles", a.loadPuzzle))
}

type libraryPage struct {
	Form      *searchInput
	Page      LibraryPage
	Fault     string // why the form cannot be searched
	Empty     bool
	Narrowed  bool // by one of the fields that are folded away at first
	NextURL   string
	MaxExport int
	Position  string // the form's, as the board reads it
	MayRemove bool
}

func (a *area) loadLibrary(r *http.Request) (any, error) {
	form := readSearchForm(r.URL.Query())
	data := libraryPage{Form: form}
	if position, err := xiangqi.ParseFEN(form.FEN); err == nil {
		data.Position = position.FEN()
	}
	data.Narrowed = form.Side+form.Opponent+form.From+form.To+form.Result+form.ECCO+form.FEN+form.Source != "" || form.Exact

	var err error
	if data.MayRemove, err = a.InCharge(r.Context(), role.Library{}); err != nil {
		return nil, err
	}
	if data.Page, err = a.search(r.Context(), form); err != nil {
		problem := a.Explain(r.Context(), err)
		if problem.Status >= http.StatusInternalServerError {
			return nil, problem
		}
		data.Fault = problem.Detail
	}
	data.Empty = err == nil && a.Library.IsEmpty()
	data.MaxExport = library.MaxExport
	if data.Page.Next != "" {
		query := r.URL.Query()
		query.Set("before", data.Page.Next)
		data.NextURL = "/library?" + query.Encode()
	}
	return data, nil
}

// readSearchForm ignores what the form itself could not have sent.
func readSearchForm(query url.Values) *searchInput {
	text := func(name string, limit int) string {
		characters := []rune(query.Get(name))
		return string(characters[:min(len(characters), limit)])
	}
	choice := func(name string, choices ...string) string {
		if slices.Contains(choices, query.Get(name)) {
			return query.Get(name)
		}
		return ""
	}
	const short, name, long = 100, 200, 2000
	fields := SearchFields{
		Player: text("player", name), Opponent: text("opponent", short), Event: text("event", short),
		From: text("from", short), To: text("to", short), ECCO: text("ecco", short), FEN: text("fen", long),
		Side:   choice("side", "red", "black"),
		Result: choice("result", "1-0", "0-1", "1/2-1/2", "*"),
		Source: choice("source", "imported", "site"),
		Exact:  choice("exact", "true") != "",
	}
	return &searchInput{fields, server.Paging{Before: query.Get("before"), Limit: gamesPerPage}}
}

// Filled returns the fields that ask for something, under their names in an address.
func (s *SearchFields) Filled() map[string]string {
	fields := map[string]string{
		"player": s.Player, "side": s.Side, "opponent": s.Opponent, "event": s.Event, "from": s.From, "to": s.To,
		"result": s.Result, "ecco": s.ECCO, "fen": s.FEN, "source": s.Source,
	}
	if s.Exact {
		fields["exact"] = "true"
	}
	maps.DeleteFunc(fields, func(_, value string) bool { return value == "" })
	return fields
}

func (a *area) loadImport(r *http.Request) (any, error) {
	allowed, err := a.InCharge(r.Context(), role.Library{})
	return map[string]any{"Allowed": allowed, "MaxBytes": maxUploadBytes, "MaxMegabytes": maxUploadBytes >> 20}, err
}

type openingLink struct {
	*OpeningName
	Moves string
}

// loadExplorer groups the main openings by first move, with the rare ones together.
func loadExplorer(r *http.Request) (any, error) {
	language := server.VisitorFrom(r.Context()).Text
	var families [][]openingLink
	for _, lines := range explorer.Systems() {
		var links []openingLink
		for _, line := range lines {
			links = append(links, openingLink{nameOf(language, line.Opening()), strings.Join(moveNames(line.Moves), ",")})
		}
		families = append(families, links)
	}
	last := len(families) - 1
	return map[string]any{"Families": families[:last], "Others": families[last]}, nil
}

func (a *area) loadPuzzle(r *http.Request) (_ any, err error) {
	ctx := r.Context()
	data := struct {
		Puzzle PuzzleView
		Themes PuzzleThemes
		Theme  puzzle.Theme
		Zone   string
	}{Theme: puzzle.Theme(r.URL.Query().Get("theme")), Zone: server.VisitorFrom(ctx).Zone().String()}
	if data.Themes, err = a.themes(ctx); err != nil {
		return nil, err
	}
	switch id := r.PathValue("id"); id {
	case "":
		data.Puzzle, err = a.nextPuzzle(ctx, data.Theme, r.URL.Query().Get("missed") == "true")
	case "daily":
		data.Puzzle, err = a.dailyPuzzle(ctx)
	default:
		data.Puzzle, err = a.freshPuzzle(ctx, id)
	}
	return data, err
}
