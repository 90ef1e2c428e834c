// Package analysisapi serves the analysis board, the position editor, the
// arbiter's page and game reviews: their pages, their API and their sockets.
package analysisapi

import (
	"net/http"
	"reflect"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/review"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
)

const (
	// A tree may be sent back as it came, with each move's text and position.
	maxTreeBytes = 2 * analysis.MaxBytes
	maxFileBytes = 32 << 20
	maxLineBytes = 64 << 10
)

type area struct {
	*server.Server
	searchers searchers

	// The limits are listed in docs/study.md.
	files, additions, saves, requests, attempts, rulings *server.Limit
}

// Mount adds the area to the site.
func Mount(s *server.Server) error {
	a := &area{
		Server:    s,
		files:     s.NewLimit(60, time.Minute),
		additions: s.NewLimit(100, 10*time.Minute),
		saves:     s.NewLimit(600, time.Minute),
		requests:  s.NewLimit(60, 10*time.Minute),
		attempts:  s.NewLimit(60, time.Minute),
		rulings:   s.NewLimit(60, time.Minute),
	}
	const unusable = http.StatusUnprocessableEntity
	s.Recognise(analysis.ErrTooManyMoves, unusable, "analysis.problem.too-many-moves", "Limit", analysis.MaxMoves)
	s.Recognise(analysis.ErrLineTooLong, unusable, "analysis.problem.line-too-long", "Limit", analysis.MaxPlies)
	s.Recognise(analysis.ErrRepetitionTooLong, unusable, "arbiter.problem.repetition-too-long", "Limit", analysis.MaxRepeatedPlies)
	s.Recognise(analysis.ErrTooManySaved, http.StatusConflict, "analysis.problem.shelf-full", "Limit", analysis.MaxSaved)
	s.Recognise(analysis.ErrOverQuota, http.StatusConflict, "analysis.problem.over-quota", "Limit", analysis.Quota>>20)
	s.Recognise(analysis.ErrTooLarge, http.StatusRequestEntityTooLarge, "problem.too-large", "Limit", analysis.MaxBytes)
	s.Recognise(analysis.ErrNotOwner, http.StatusForbidden, "analysis.problem.not-owner")
	s.Recognise(analysis.ErrStale, http.StatusConflict, "analysis.problem.stale-version")
	s.Recognise(review.ErrNoMoves, unusable, "review.problem.no-moves")
	s.Recognise(review.ErrTooLong, unusable, "review.problem.game-too-long", "Limit", review.MaxPlies)
	s.Recognise(review.ErrLongTags, unusable, "review.problem.long-tags", "Limit", review.MaxTagBytes>>10)
	s.Recognise(review.ErrOverQuota, http.StatusConflict, "review.problem.over-quota", "Limit", review.Quota>>20)
	s.Recognise(review.ErrTooManyPending, http.StatusTooManyRequests, "review.problem.too-many-reviews", "Limit", review.MaxPending)

	a.listRuleSetsInTree()
	a.mountPages()
	a.mountPositions()
	a.mountEndgame()
	a.mountArbiter()
	a.mountFiles()
	a.mountSaved()
	a.mountReviews()
	a.mountMistakes()
	a.mountMoment()
	s.HandleSocket(engineProtocol(), a.serveEngine)
	s.HandleSocket(reviewProtocol(), a.serveReviewProgress)
	return nil
}

// listRuleSetsInTree completes the schema of a type whose package knows no HTTP.
func (a *area) listRuleSetsInTree() {
	const asReference = false
	schemas := a.OpenAPI().Components.Schemas
	tree := schemas.Schema(reflect.TypeFor[analysis.Tree](), asReference, "")
	tree.Properties["rules"] = schemas.Schema(reflect.TypeFor[gameapi.RuleSet](), asReference, "")
}
