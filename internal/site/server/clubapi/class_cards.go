package clubapi

import (
	"context"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/class"
	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/role"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
)

type classCardsInput[Body any] struct {
	ID   string `path:"id" maxLength:"32"`
	Body Body
}

// classCardsPage is the data of the page of cards when they are a class's.
type classCardsPage struct {
	class.Class
	Names   string // to begin with
	MayMake bool   // accounts, and not only new cards
}

// mountClassCards adds the routes of mountCards again, with a coach's lesser powers.
func (a *api) mountClassCards() {
	a.Recognise(club.ErrNotSponsored, http.StatusForbidden, "classes.problem.not-your-card")
	guards := []server.Guard{server.NeedsUser, a.limits.searches.ByUser}

	plan := server.Post("/classes/{id}/cards/plan", "plan-class-cards", "Read a pasted list, and find a free name for each pupil")
	plan.MaxBodyBytes = maxListBytes
	server.Operation(a.Server, server.Guarded(plan, guards...), withClassCards(a, a.planCards))
	order := server.Post("/classes/{id}/cards", "make-class-cards", "Make pupils' accounts with sign-in cards, or replace cards that I gave")
	order.MaxBodyBytes = maxOrderBytes
	server.Operation(a.Server, server.Guarded(order, guards...), withClassCards(a, a.makeClassCards))
	draw := server.Bulky(server.Post("/pages/classes/{id}/cards", "draw-class-cards", "Draw a class's sign-in cards for the site's own page"))
	server.Operation(a.Server, server.Guarded(draw, guards...), withClassCards(a, drawCards))

	a.Handle("GET /classes/{id}/cards", pages.ForMembers(pages.Loading(a.Server, "cards", a.loadClassCards)))
}

func withClassCards[Body, Out any](a *api, handler func(context.Context, *club.CardMaker, Body) (*Out, error),
) func(context.Context, *classCardsInput[Body]) (*Out, error) {
	return func(ctx context.Context, input *classCardsInput[Body]) (*Out, error) {
		user := server.VisitorFrom(ctx).User
		coach, err := a.Classes.AsCoach(ctx, user, input.ID)
		if err != nil {
			return nil, err
		}
		return handler(ctx, a.Club.SponsoredCardMaker(user, coach), input.Body)
	}
}

// makeClassCards counts each card as a registration.
func (a *api) makeClassCards(ctx context.Context, maker *club.CardMaker, order CardOrder) (*server.Reply[CardSet], error) {
	for range min(len(order.Names)+len(order.Members), class.MaxPupils) {
		if err := a.limits.registrations.ByAddress(ctx); err != nil {
			return nil, err
		}
	}
	return a.makeCards(ctx, maker, order)
}

func (a *api) loadClassCards(r *http.Request) (any, error) {
	user := server.VisitorFrom(r.Context()).User
	coach, err := a.Classes.AsCoach(r.Context(), user, r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	open, err := a.Club.RegistrationOpen(r.Context())
	return classCardsPage{Class: coach.Class, Names: r.URL.Query().Get("name"), MayMake: open || role.IsOrganiser(user)}, err
}
