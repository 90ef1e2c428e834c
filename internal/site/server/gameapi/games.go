package server

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// ViewOptions documents the query parameters that Visitor reads.
type ViewOptions struct {
	Language string `query:"lang" doc:"The language of texts; otherwise the cookie lang, or Accept-Language"`
	Notation string `query:"notation" enum:"iccs,wxf,chinese,traditional,algebraic,winboard" doc:"The notation of move texts; otherwise the cookie notation, or the language's usual one"`
	Threats  bool   `query:"threats" doc:"List threatened pieces, except in a rated game in progress"`
}

// GamePath is the input of an operation on one game.
type GamePath struct {
	ID string `path:"id"`
	ViewOptions
}

// GameList is one page of games.
type GameList struct {
	Games []GameSummary `json:"games"`
	NextPage
}

type createGameInput struct {
	ViewOptions
	Body NewGame
}

type listGamesInput struct {
	Status string `query:"status" enum:"ongoing,finished,my-turn"`
	Paging
}

func (s *Server) mountGames() {
	Operation(s, Created(Post("/games", "create-game", "Start a game")), s.createGame)
	Operation(s, Get("/games", "list-games", "List my games, newest first"), s.listGames)
	Operation(s, Get("/games/{id}", "get-game", "Read a game"), s.getGame)
}

func (s *Server) createGame(ctx context.Context, input *createGameInput) (*Reply[GameView], error) {
	user, err := RequireUser(ctx)
	if err != nil {
		return nil, err
	}
	side := ChooseSide(input.Body.Side)
	terms, err := input.Body.terms(side)
	if err != nil {
		return nil, err
	}
	if terms.Opponent == game.Computer {
		if err := s.Games.MayAnalyse(ctx, user.ID, terms.Start); err != nil {
			return nil, err
		}
	}
	if err := s.limits.games.ByUser(ctx); err != nil {
		return nil, err
	}
	snapshot, err := s.Games.Create(ctx, terms, user, side)
	return s.replyWithGame(ctx, snapshot, err)
}

func (s *Server) getGame(ctx context.Context, input *GamePath) (*Reply[GameView], error) {
	snapshot, err := s.Games.Game(ctx, input.ID)
	return s.replyWithGame(ctx, snapshot, err)
}

func (s *Server) replyWithGame(ctx context.Context, snapshot *game.Snapshot, err error) (*Reply[GameView], error) {
	if err != nil {
		return nil, err
	}
	return &Reply[GameView]{VisitorFrom(ctx).viewGame(snapshot, s.Now())}, nil
}

// GameView returns a game as the request's visitor sees it.
func (s *Server) GameView(ctx context.Context, id string) (GameView, error) {
	snapshot, err := s.Games.Game(ctx, id)
	if err != nil {
		return GameView{}, err
	}
	return VisitorFrom(ctx).viewGame(snapshot, s.Now()), nil
}

func (s *Server) listGames(ctx context.Context, input *listGamesInput) (*Reply[GameList], error) {
	user, err := RequireUser(ctx)
	if err != nil {
		return nil, err
	}
	list, err := s.ListGames(ctx, store.GameFilter{
		Player:   user.ID,
		Ongoing:  input.Status == "ongoing",
		Finished: input.Status == "finished",
		ToMove:   input.Status == "my-turn",
		Before:   input.Cursor(),
		Limit:    input.Limit,
	})
	return &Reply[GameList]{list}, err
}

// ListGames returns a page of one player's games as the request's visitor sees
// them. The filter's Limit must be positive.
func (s *Server) ListGames(ctx context.Context, filter store.GameFilter) (GameList, error) {
	limit := filter.Limit
	filter.Limit++
	states, err := s.DB.Games(ctx, filter)
	if err != nil {
		return GameList{}, err
	}
	var list GameList
	if len(states) > limit {
		states = states[:limit]
		list.NextPage = PageAt(states[limit-1].Number)
	}
	list.Games = make([]GameSummary, len(states))
	for i, state := range states {
		if list.Games[i], err = VisitorFrom(ctx).Summarise(state); err != nil {
			return GameList{}, err
		}
	}
	return list, nil
}
