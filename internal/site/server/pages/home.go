package pages

import (
	"context"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// homeEvents is how many of the visitor's events the home page links to.
const homeEvents = 3

// home is the data of the home page: the choices for a new game, and the site's results.
type home struct {
	MaxLevel         int
	RuleSets         []xiangqi.RuleSet
	Handicaps        []handicap
	People, Computer store.Totals
	AwaitsSetup      bool
	Events           []*tournament.Event // that the visitor has entered, and that are not over
}

// handicap holds the FEN of the start when either side gives the odds, for the form's preview.
type handicap struct {
	Name               game.Handicap
	FromRed, FromBlack string
}

func loadHome(ctx context.Context, s *server.Server) (*home, error) {
	page := &home{MaxLevel: game.MaxLevel, RuleSets: xiangqi.RuleSets()}
	for _, name := range game.Handicaps() {
		fromRed, err := name.Position(xiangqi.Red)
		if err != nil {
			return nil, err
		}
		fromBlack, err := name.Position(xiangqi.Black)
		if err != nil {
			return nil, err
		}
		page.Handicaps = append(page.Handicaps, handicap{name, fromRed.FEN(), fromBlack.FEN()})
	}

	var err error
	if page.AwaitsSetup, err = s.AwaitsSetup(ctx); err != nil {
		return nil, err
	}
	if page.Events, err = enteredEvents(ctx, s); err != nil {
		return nil, err
	}
	if page.People, err = s.DB.Totals(ctx, store.TotalsFilter{Opponent: game.Friend}); err != nil {
		return nil, err
	}
	page.Computer, err = s.DB.Totals(ctx, store.TotalsFilter{Opponent: game.Computer})
	return page, err
}

func enteredEvents(ctx context.Context, s *server.Server) ([]*tournament.Event, error) {
	user := server.VisitorFrom(ctx).User
	if user == nil {
		return nil, nil
	}
	events, err := s.Tournaments.OfUser(ctx, user.ID, 0, homeEvents)
	return slices.DeleteFunc(events, func(event *tournament.Event) bool { return event.Status == tournament.Finished }), err
}
