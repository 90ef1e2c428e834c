// Package setapi serves the sets that coaches make: the author's routes and pages, and
// the pupil's pages. Pupils solve the items through package exerciseapi.
package setapi

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/teach"
)

const (
	setRoute  = "/coach/sets/{set}"
	itemRoute = setRoute + "/items/{item}"

	// An item can be as large as a set, and JSON may spell a character in six bytes.
	maxItemBytes    = 2 * teach.MaxSetBytes
	maxHeadingBytes = 64 << 10
)

type area struct {
	*server.Server

	// The limits are listed in docs/coaching.md.
	lookups, changes, imports *server.Limit
}

// Mount adds the area to the site.
func Mount(s *server.Server) error {
	a := &area{
		Server:  s,
		lookups: s.NewLimit(1200, time.Minute),
		changes: s.NewLimit(240, time.Minute),
		imports: s.NewLimit(30, time.Minute),
	}
	s.Recognise(teach.ErrStale, http.StatusConflict, "sets.problem.stale-item")
	a.mountSets()
	a.mountItems()
	a.mountSources()
	a.mountAuthorPages()
	a.mountPupilPages()
	return nil
}

// CoachSetPath names a coach's set.
type CoachSetPath struct {
	Set string `path:"set" maxLength:"32" pattern:"^[a-z0-9]+$"`
}

// CoachItemPath names an item of one.
type CoachItemPath struct {
	CoachSetPath
	Item string `path:"item" maxLength:"32" pattern:"^[a-z0-9]+$"`
}

func userOf(ctx context.Context) int64 { return server.VisitorFrom(ctx).UserID() }

// forAuthor adds an operation for members, which counts against a limit.
func forAuthor[In, Out any](a *area, limit *server.Limit, operation huma.Operation, handler func(context.Context, *In) (*Out, error)) {
	server.Operation(a.Server, server.Guarded(operation, server.NeedsMember, limit.ByUser), func(ctx context.Context, in *In) (*Out, error) {
		out, err := handler(ctx, in)
		if fault, ok := errors.AsType[*teach.Fault](err); ok {
			err = a.explainFault(ctx, fault)
		}
		return out, err
	})
}

// explainFault words a fault with its place.
func (a *area) explainFault(ctx context.Context, fault *teach.Fault) *server.Problem {
	var cause string
	if fault.Err != nil {
		cause = a.Explain(ctx, fault.Err).Detail
	}
	problem := a.Explain(ctx, server.Refuse(http.StatusUnprocessableEntity, "sets.problem."+string(fault.Reason),
		"Limit", fault.Limit, "Line", fault.Line, "Move", fault.Move, "Cause", cause))
	if fault.Item > 0 {
		problem.Detail = server.VisitorFrom(ctx).Text.T("sets.problem.in-item", "Number", fault.Item, "Problem", problem.Detail)
	}
	return problem
}

func limited(operation huma.Operation, bytes int64) huma.Operation {
	operation.MaxBodyBytes = bytes
	return operation
}
