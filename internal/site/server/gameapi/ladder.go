package gameapi

import (
	"context"
	"strconv"

	"github.com/chuhe-xiangqi/chuhe/internal/site/ladder"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

// OpponentLadder is the computer's opponents, the weakest first.
type OpponentLadder struct {
	Opponents []LadderOpponent `json:"opponents"`
	Next      int              `json:"next,omitempty" doc:"The rung above the highest that I have beaten; absent at the top"`
}

// LadderOpponent is one of the computer's levels as a character.
type LadderOpponent struct {
	Rung      int    `json:"rung" doc:"The level, or 11 for full strength"`
	Name      string `json:"name"`
	Character string `json:"character" doc:"A line about them"`
	Wins      int    `json:"wins" doc:"Mine, from the usual start or with a handicap that I gave"`
}

func (a *area) mountLadder() {
	list := server.Get("/opponents", "list-opponents", "List the computer's opponents, with my wins over each")
	server.Operation(a.Server, list, func(ctx context.Context, _ *struct{}) (*server.Reply[OpponentLadder], error) {
		view, err := ViewLadder(ctx, a.Server)
		return &server.Reply[OpponentLadder]{Body: view}, err
	})
}

// ViewLadder returns the visitor's ladder.
func ViewLadder(ctx context.Context, s *server.Server) (OpponentLadder, error) {
	visitor := server.VisitorFrom(ctx)
	climbed, err := ladder.Read(ctx, s.DB, visitor.UserID())
	view := OpponentLadder{Next: climbed.Next()}
	for _, opponent := range climbed {
		rung := strconv.Itoa(opponent.Rung)
		view.Opponents = append(view.Opponents, LadderOpponent{
			Rung:      opponent.Rung,
			Name:      visitor.Text.T("ladder.names." + rung),
			Character: visitor.Text.T("ladder.characters." + rung),
			Wins:      opponent.Wins,
		})
	}
	return view, err
}
