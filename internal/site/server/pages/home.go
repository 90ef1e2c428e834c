package pages

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// home is the data of the home page: the choices for a new game, and the site's results.
type home struct {
	MaxLevel         int
	RuleSets         []xiangqi.RuleSet
	Handicaps        []handicap
	People, Computer store.Totals
	AwaitsSetup      bool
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
	if page.People, err = s.DB.Totals(ctx, store.TotalsFilter{Opponent: game.Friend}); err != nil {
		return nil, err
	}
	page.Computer, err = s.DB.Totals(ctx, store.TotalsFilter{Opponent: game.Computer})
	return page, err
}
