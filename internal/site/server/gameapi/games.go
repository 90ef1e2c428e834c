package gameapi

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// GamePath is the input of an operation on one game.
type GamePath struct {
	ID string `path:"id"`
	server.ViewOptions
}

// GameList is one page of games.
type GameList struct {
	Games []GameSummary `json:"games"`
	server.NextPage
}

type createGameInput struct {
	server.ViewOptions
	Body NewGame
}

type listGamesInput struct {
	Status string `query:"status" enum:"ongoing,finished,my-turn"`
	Live   bool   `query:"live" doc:"Only games on a live clock"`
	server.Paging
}

func (a *area) mountGames() {
	create := server.Created(server.Post("/games", "create-game", "Start a game"))
	server.Operation(a.Server, server.Guarded(create, server.NeedsUser, a.limits.games.ByUser), a.createGame)
	server.Operation(a.Server, server.Get("/games", "list-games", "List my games, newest first"), a.listGames)
	waiting := server.Get("/me/waiting-games", "list-waiting-games", "List the games that wait for me, most urgent first")
	server.Operation(a.Server, waiting, a.listWaitingGames)
	server.Operation(a.Server, server.Get("/games/{id}", "get-game", "Read a game"), a.getGame)
}

func (a *area) createGame(ctx context.Context, input *createGameInput) (*server.Reply[GameView], error) {
	user, err := server.RequireUser(ctx)
	if err != nil {
		return nil, err
	}
	side := ChooseSide(input.Body.Side)
	terms, err := input.Body.terms(side)
	if err != nil {
		return nil, err
	}
	if err := RequireEngine(a.Server, terms.Engine); err != nil {
		return nil, err
	}
	if terms.Opponent == game.Computer {
		if err := a.Games.MayAnalyse(ctx, user.ID, terms.Start); err != nil {
			return nil, err
		}
	}
	snapshot, err := a.Games.Create(ctx, terms, user, side)
	return a.replyWithGame(ctx, snapshot, err)
}

func (a *area) getGame(ctx context.Context, input *GamePath) (*server.Reply[GameView], error) {
	snapshot, err := a.Games.Game(ctx, input.ID)
	return a.replyWithGame(ctx, snapshot, err)
}

func (a *area) replyWithGame(ctx context.Context, snapshot *game.Snapshot, err error) (*server.Reply[GameView], error) {
	if err != nil {
		return nil, err
	}
	view, err := viewGame(ctx, a.Server, snapshot)
	return &server.Reply[GameView]{Body: view}, err
}

// View returns a game as the request's visitor sees it.
func View(ctx context.Context, s *server.Server, id string) (GameView, error) {
	snapshot, err := s.Games.Game(ctx, id)
	if err != nil {
		return GameView{}, err
	}
	return viewGame(ctx, s, snapshot)
}

func (a *area) listGames(ctx context.Context, input *listGamesInput) (*server.Reply[GameList], error) {
	user, err := server.RequireUser(ctx)
	if err != nil {
		return nil, err
	}
	list, err := List(ctx, a.Server, store.GameFilter{
		Player:   user.ID,
		Ongoing:  input.Status == "ongoing",
		Finished: input.Status == "finished",
		ToMove:   input.Status == "my-turn",
		Live:     input.Live,
		Before:   input.Cursor(),
		Limit:    input.Limit,
	})
	return &server.Reply[GameList]{Body: list}, err
}

// List returns a page of one player's games as the request's visitor sees
// them. The filter's Limit must be positive.
func List(ctx context.Context, s *server.Server, filter store.GameFilter) (GameList, error) {
	limit := filter.Limit
	filter.Limit++
	states, err := s.DB.Games(ctx, filter)
	if err != nil {
		return GameList{}, err
	}
	var list GameList
	if len(states) > limit {
		states = states[:limit]
		list.NextPage = server.PageAt(states[limit-1].Number)
	}
	list.Games, err = summariseAll(server.VisitorFrom(ctx), states)
	return list, err
}

func summariseAll(v *server.Visitor, states []*game.State) (games []GameSummary, err error) {
	games = make([]GameSummary, len(states))
	for i, state := range states {
		if games[i], err = Summarise(v, state); err != nil {
			return nil, err
		}
	}
	return games, nil
}
