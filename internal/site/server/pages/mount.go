package pages

import (
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
)

// Mount adds the assets, the home and game pages, and the page for unknown addresses.
func Mount(s *server.Server) error {
	site, err := compile()
	if err != nil {
		return err
	}
	s.HandleStatic("GET "+assetRoot, site.assets)
	mountInstalling(s, site.assets)
	mountHome(s)
	s.Handle("GET /new", Loading(s, "new-game", func(r *http.Request) (any, error) {
		return loadGameChoices(r.Context(), s)
	}))
	s.Handle("GET /game/{id}", Loading(s, "game", func(r *http.Request) (any, error) {
		return gameapi.View(r.Context(), s, r.PathValue("id"))
	}))
	s.Handle("GET /game/{id}/moves", Loading(s, "score-sheet", func(r *http.Request) (any, error) {
		return gameapi.ViewToRecord(r.Context(), s, r.PathValue("id"))
	}))
	s.Handle("/", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		Error(w, r, http.StatusNotFound, "")
	}))
	return nil
}

// Loading serves a page with the data that load returns, or the error page that explains its error.
func Loading(s *server.Server, page string, load func(*http.Request) (any, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		data, err := load(r)
		if err != nil {
			problem := s.Explain(r.Context(), err)
			Error(w, r, problem.Status, problem.Detail)
			return
		}
		Render(w, r, page, data)
	})
}
