// Package teaching serves the rules page, the lessons and the endgame drills, from
// the packages learn, curriculum and drill.
package teaching

import (
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/learn"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

// Mount adds the pages and the exercises' API to the site.
func Mount(s *server.Server) error {
	s.Handle("GET /rules", rulesPage{s})
	mountLessons(s)
	mountEndgames(s)

	mountProgress(s)

	// The pages use the set "course". This route keeps no progress, and serves older clients.
	server.Operation(s, server.Get("/exercises/{id}", "attempt-exercise", "Judge an attempt at a lesson's exercise"), attempt)
	s.Recognise(learn.ErrOver, http.StatusUnprocessableEntity, "lessons.over")
	return nil
}
