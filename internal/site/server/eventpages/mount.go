// Package eventpages is the pages of events, and the socket by which any page keeps
// an event's lists up to date. The pages change an event only through the API.
package eventpages

import (
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
)

// loader finds the data of the pages.
type loader struct{ *server.Server }

// Mount adds the list of events, their form and each event's own page.
func Mount(s *server.Server) error {
	l := loader{s}
	s.Handle("GET /events", pages.Loading(s, "events", l.loadOverview))
	s.Handle("GET /events/new", pages.Loading(s, "event-form", l.loadNewForm))
	s.Handle("GET /events/{id}/edit", pages.Loading(s, "event-form", l.loadEditForm))
	s.Handle("GET /events/{id}", pages.Loading(s, "event", func(r *http.Request) (any, error) {
		return s.Tournaments.Load(r.Context(), r.PathValue("id"))
	}))
	HandleLists(s, "/api/v1/pages/events/{id}/socket", "event", drawEventPage)
	return nil
}
