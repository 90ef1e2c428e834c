package libraryapi

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/prepare"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// unfoldedFamilies is how many of a colour's families are in view at first.
const unfoldedFamilies = 5

type preparePage struct {
	Preparation
	Form         *FilterFields
	Narrowed     bool
	Fault        string // why the form cannot be used
	Years        string
	GamesURL     string
	ExportURL    string
	SourceURLs   map[string]string // the same page, for each source alone
	Colours      []colourCard
	HasWeakSpots bool
	LeastResults int
}

type colourCard struct {
	openingRow         // all the games with that colour
	Unclassified       int
	Common, Rare, Weak []openingRow
}

// An openingRow is a PlayerOpening with where it leads.
type openingRow struct {
	PlayerOpening
	Side                  string
	Range                 string // ECCO, as it is printed
	GamesURL, ExplorerURL string
}

// A name is in the query, since no path can hold one such as "..".
func (a *area) mountPreparationPages() {
	a.Handle("GET /prepare", http.HandlerFunc(a.servePreparation))
	a.Handle("GET /prepare/explorer", http.HandlerFunc(a.goToExplorer))
}

func (a *area) servePreparation(w http.ResponseWriter, r *http.Request) {
	form := readFilterForm(r.URL.Query())
	form.Side = "" // the page shows both
	if strings.TrimSpace(form.Player) == "" {
		pages.Loading(a.Server, "player-search", a.loadPlayerSearch).ServeHTTP(w, r)
		return
	}
	preparation, err := a.preparation(r.Context(), form)
	page := newPreparePage(preparation, form)
	if err != nil {
		switch problem := a.Explain(r.Context(), err); problem.Status {
		case http.StatusNotFound:
			a.suggestPlayers(w, r, form.Player, problem.Detail)
			return
		case http.StatusUnprocessableEntity:
			page.Fault = problem.Detail
		default:
			pages.Error(w, r, problem.Status, problem.Detail)
			return
		}
	}
	pages.Render(w, r, "prepare", page)
}

func readFilterForm(query url.Values) *FilterFields {
	form := readSearchForm(query)
	return &FilterFields{Player: form.Player, Side: form.Side, From: form.From, To: form.To, Source: form.Source}
}

// query leaves out the fields that are empty.
func (f *FilterFields) query() url.Values {
	query := url.Values{}
	for name, value := range map[string]string{"player": f.Player, "side": f.Side, "from": f.From, "to": f.To, "source": f.Source} {
		if value != "" {
			query.Set(name, value)
		}
	}
	return query
}

func newPreparePage(preparation Preparation, form *FilterFields) preparePage {
	page := preparePage{
		Preparation: preparation, Form: form, Narrowed: form.From+form.To+form.Source != "",
		HasWeakSpots: len(preparation.Red.WeakSpots)+len(preparation.Black.WeakSpots) > 0,
		LeastResults: prepare.LeastResults,
	}
	first, _, _ := strings.Cut(preparation.Earliest, "-")
	last, _, _ := strings.Cut(preparation.Latest, "-")
	if page.Years = first; last != first {
		page.Years += "–" + last
	}
	page.SourceURLs = map[string]string{"imported": sourceURL(*form, "imported"), "site": sourceURL(*form, "site")}
	query := form.query()
	query.Set("exact", "true")
	page.GamesURL, page.ExportURL = "/library?"+query.Encode()+"#results", "/api/v1/library/export?"+query.Encode()
	page.Colours = []colourCard{newColourCard(preparation.Red, *form, "red"), newColourCard(preparation.Black, *form, "black")}
	return page
}

func sourceURL(form FilterFields, source string) string {
	form.Source = source
	return "/prepare?" + form.query().Encode()
}

func newColourCard(colour PlayerColour, form FilterFields, side string) colourCard {
	form.Side = side
	families := openingRows(colour.Families, &form)
	common := len(families)
	if common > unfoldedFamilies+1 {
		common = unfoldedFamilies
	}
	return colourCard{
		openingRow:   newOpeningRow(PlayerOpening{PlayerResults: colour.PlayerResults}, &form),
		Unclassified: colour.Unclassified,
		Common:       families[:common],
		Rare:         families[common:],
		Weak:         openingRows(colour.WeakSpots, &form),
	}
}

func openingRows(openings []PlayerOpening, form *FilterFields) []openingRow {
	rows := make([]openingRow, len(openings))
	for i, opening := range openings {
		rows[i] = newOpeningRow(opening, form)
	}
	return rows
}

func newOpeningRow(opening PlayerOpening, form *FilterFields) openingRow {
	query := form.query()
	if opening.ECCO != "" {
		query.Set("ecco", opening.ECCO)
	}
	return openingRow{
		PlayerOpening: opening,
		Side:          form.Side,
		Range:         strings.ReplaceAll(opening.ECCO, "-", "–"),
		GamesURL:      "/library?" + query.Encode() + "&exact=true#results",
		ExplorerURL:   "/prepare/explorer?" + query.Encode(),
	}
}

// goToExplorer works an opening's line out only when it is asked for, so that the
// player's page reads no game's moves but the recent ones'.
func (a *area) goToExplorer(w http.ResponseWriter, r *http.Request) {
	form := readFilterForm(r.URL.Query())
	query := form.query()
	if codes, ok := prepare.ParseCodes(r.URL.Query().Get("ecco")); ok {
		moves, err := a.usualLine(r.Context(), form, codes)
		if err != nil {
			problem := a.Explain(r.Context(), err)
			pages.Error(w, r, problem.Status, problem.Detail)
			return
		}
		query.Set("moves", strings.Join(moveNames(moves), ","))
	}
	http.Redirect(w, r, "/explorer?"+query.Encode(), http.StatusSeeOther)
}

func (a *area) usualLine(ctx context.Context, form *FilterFields, codes prepare.Codes) ([]xiangqi.Move, error) {
	if err := a.mayLookUp(ctx, nil); err != nil {
		return nil, err
	}
	filter, err := a.filterOf(ctx, form)
	if err != nil {
		return nil, err
	}
	return prepare.UsualLine(ctx, a.Library, filter, codes)
}
