package gameapi

import (
	"context"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// WaitingGames is the most urgent of the games that wait for the visitor.
type WaitingGames struct {
	Games []GameSummary `json:"games"`
	Count int           `json:"count" doc:"Of all that wait, whatever the limit"`
}

type waitingGamesInput struct {
	Limit  int    `query:"limit" minimum:"1" maximum:"200" default:"30"`
	Except string `query:"except" maxLength:"64" doc:"The ID of a game to leave out of both the list and the count"`
}

func (a *area) listWaitingGames(ctx context.Context, input *waitingGamesInput) (*server.Reply[WaitingGames], error) {
	user, err := server.RequireUser(ctx)
	if err != nil {
		return nil, err
	}
	states, err := store.WaitingGames(ctx, a.DB, user.ID)
	if err != nil {
		return nil, err
	}
	states = slices.DeleteFunc(states, func(state *game.State) bool { return state.ID == input.Except })
	games, err := summariseAll(server.VisitorFrom(ctx), states[:min(len(states), input.Limit)])
	return &server.Reply[WaitingGames]{Body: WaitingGames{Games: games, Count: len(states)}}, err
}
