package tournamentapi

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
)

// limits are listed in docs/api.md. All count by user, since a hall shares one address.
type limits struct {
	changes    *server.Limit
	ownChanges *server.Limit // by those who are not in charge of the event
	creations  *server.Limit
}

func newLimits(s *server.Server) limits {
	return limits{
		changes:    s.NewLimit(1200, time.Minute),
		ownChanges: s.NewLimit(60, time.Minute),
		creations:  s.NewLimit(100, 10*time.Minute),
	}
}

// EventPath is the part of a request that names an event.
type EventPath struct {
	ID string `path:"id" maxLength:"64"`
}

func (p EventPath) eventID() string { return p.ID }

type eventRequest interface{ eventID() string }

// route describes an operation whose path is relative to one event.
func route(method, path, id, summary string) huma.Operation {
	operation := server.Post("/tournaments/{id}"+path, id, summary)
	operation.Method = method
	return operation
}

// mountRead adds an operation that shows part of an event to anybody.
func mountRead[In eventRequest, Out any](a *api, operation huma.Operation,
	view func(context.Context, *tournament.Snapshot, *In) (Out, error)) {
	server.Operation(a.Server, operation, func(ctx context.Context, in *In) (*server.Reply[Out], error) {
		return show(ctx, a, in, view)
	})
}

// mountChange adds an operation that changes an event, and then shows part of it.
func mountChange[In eventRequest, Out any](a *api, operation huma.Operation,
	change func(context.Context, *store.User, *In) error,
	view func(context.Context, *tournament.Snapshot, *In) (Out, error)) {
	server.Operation(a.Server, a.limited(operation), func(ctx context.Context, in *In) (*server.Reply[Out], error) {
		if err := carryOut(ctx, a, in, change); err != nil {
			return nil, err
		}
		return show(ctx, a, in, view)
	})
}

// mountSilent adds an operation that changes an event and has nothing to show.
func mountSilent[In eventRequest](a *api, operation huma.Operation, change func(context.Context, *store.User, *In) error) {
	operation.DefaultStatus = http.StatusNoContent
	server.Operation(a.Server, a.limited(operation), func(ctx context.Context, in *In) (*struct{}, error) {
		return nil, carryOut(ctx, a, in, change)
	})
}

func (a *api) limited(operation huma.Operation) huma.Operation {
	return server.Guarded(operation, server.NeedsUser, a.limits.changes.ByUser)
}

func carryOut[In eventRequest](ctx context.Context, a *api, in *In, change func(context.Context, *store.User, *In) error) error {
	user := server.VisitorFrom(ctx).User
	inCharge, err := a.Tournaments.InCharge(ctx, user, (*in).eventID())
	if err == nil && !inCharge {
		err = a.limits.ownChanges.ByUser(ctx)
	}
	if err != nil {
		return err
	}
	return explainSetting(ctx, change(ctx, user, in))
}

func show[In eventRequest, Out any](ctx context.Context, a *api, in *In,
	view func(context.Context, *tournament.Snapshot, *In) (Out, error)) (*server.Reply[Out], error) {
	event, err := a.Tournaments.Load(ctx, (*in).eventID())
	if err != nil {
		return nil, err
	}
	body, err := view(ctx, event, in)
	if err != nil {
		return nil, err
	}
	return &server.Reply[Out]{Body: body}, nil
}

// unlessGone makes a removal safe to repeat, as long as the event is there.
func (a *api) unlessGone(ctx context.Context, id string, err error) error {
	if errors.Is(err, store.ErrNotFound) {
		_, err = a.Tournaments.Load(ctx, id)
	}
	return err
}

// pageOf returns a page of a list whose cursor is an offset.
func pageOf[T any](all []T, paging server.Paging) ([]T, server.NextPage) {
	rest := all[min(paging.Cursor(), int64(len(all))):]
	if len(rest) <= paging.Limit {
		return rest, server.NextPage{}
	}
	return rest[:paging.Limit], server.PageAt(paging.Cursor() + int64(paging.Limit))
}

// viewAll returns a list that is never nil.
func viewAll[T, View any](values []T, view func(T) View) []View {
	views := make([]View, len(values))
	for i, value := range values {
		views[i] = view(value)
	}
	return views
}
