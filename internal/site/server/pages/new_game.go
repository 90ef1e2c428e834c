package pages

import (
	"context"
	"net/url"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// gameChoices is the data of the page with the form for a new game.
type gameChoices struct {
	Ladder    gameapi.OpponentLadder
	Engines   []string
	RuleSets  []xiangqi.RuleSet
	Handicaps []handicap
}

// handicap holds the FEN of the start when either side gives the odds, for the form's preview.
type handicap struct {
	Name               game.Handicap
	FromRed, FromBlack string
}

func loadGameChoices(ctx context.Context, s *server.Server) (any, error) {
	ladder, err := gameapi.ViewLadder(ctx, s)
	if err != nil {
		return nil, err
	}
	page := &gameChoices{Ladder: ladder, Engines: s.Externals.Names(), RuleSets: xiangqi.RuleSets()}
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
	return page, nil
}

// fillsGameForm reports whether a query sets any field of the form.
func fillsGameForm(query url.Values) bool {
	fields := []string{
		"opponent", "engine", "level", "side", "clock", "minutes", "increment", "moveLimit", "rules", "start", "giver", "fen",
	}
	return slices.ContainsFunc(fields, query.Has)
}
