package libraryapi

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/prepare"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
)

const playersPerSearch = 30

type playerSearchPage struct {
	Typed   string
	Unknown string // says that an address named nobody
	Heading string // the ID of a message under prepare.search
	Players []playerLink
}

type playerLink struct {
	library.Suggestion
	URL string
}

func (a *area) loadPlayerSearch(r *http.Request) (any, error) {
	return a.searchPlayers(r, readSearchForm(url.Values{"player": r.URL.Query()["name"]}).Player)
}

func (a *area) suggestPlayers(w http.ResponseWriter, r *http.Request, name, unknown string) {
	page, err := a.searchPlayers(r, name)
	if err != nil {
		problem := a.Explain(r.Context(), err)
		pages.Error(w, r, problem.Status, problem.Detail)
		return
	}
	page.Unknown, page.Heading = unknown, "similar"
	pages.RenderStatus(w, r, http.StatusNotFound, "player-search", page)
}

func (a *area) searchPlayers(r *http.Request, typed string) (playerSearchPage, error) {
	ctx, page := r.Context(), playerSearchPage{Typed: strings.TrimSpace(typed), Heading: "found"}
	if err := a.mayLookUp(ctx, nil); err != nil {
		return page, err
	}
	found, err := a.Library.Suggest(ctx, page.Typed, "", playersPerSearch)
	if page.Typed == "" {
		page.Heading = "busiest"
	} else if err == nil && len(found) == 0 {
		page.Heading = "similar"
		found, err = prepare.SimilarNames(ctx, a.Library, page.Typed, playersPerSearch)
	}
	for _, player := range found {
		filter := FilterFields{Player: player.Name}
		isNamesake := func(other library.Suggestion) bool { return other.Name == player.Name && other.Source != player.Source }
		if slices.ContainsFunc(found, isNamesake) {
			filter.Source = string(player.Source)
		}
		page.Players = append(page.Players, playerLink{player, "/prepare?" + filter.query().Encode()})
	}
	return page, err
}
