package server

import (
	"context"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/play"
)

// maxMoveText is several times the longest move in any notation.
const maxMoveText = 64

// MoveRequest is a player's move.
type MoveRequest struct {
	Ply  int    `json:"ply" minimum:"0" doc:"The number of moves already played"`
	Move string `json:"move" maxLength:"64" example:"h2e2" doc:"ICCS, or text in any other notation"`
}

// OfferRequest makes or accepts an offer unless it says otherwise.
type OfferRequest struct {
	Decline bool `json:"decline,omitempty" doc:"Decline the opponent's offer, or withdraw mine"`
}

// Hint is the engine's choice.
type Hint struct {
	Ply  int    `json:"ply" doc:"The number of moves played when it was asked for"`
	Move string `json:"move"`
	Text string `json:"text" doc:"The move in the visitor's notation"`
}

type moveInput struct {
	GamePath
	Body MoveRequest
}

type offerInput struct {
	GamePath
	Body *OfferRequest
}

func (s *Server) mountGameCommands() {
	Operation(s, Post("/games/{id}/join", "join-game", "Take the free seat"), s.join)
	Operation(s, Post("/games/{id}/moves", "play-move", "Play a move; sending it twice is harmless"), s.move)
	Operation(s, Post("/games/{id}/hint", "get-hint", "Ask the engine for a move, except in a rated game"), s.hint)

	s.mountCommand("resign", "Resign", s.Games.Resign)
	s.mountCommand("abort", "End a game without a result before both sides have moved", s.Games.Abort)
	s.mountCommand("claim", "Win a live game that the opponent has left", s.Games.Claim)

	s.mountOffer("draw", "Offer, accept or decline a draw", s.Games.Draw, s.limits.advice)
	s.mountOffer("takeback", "Ask for, grant or decline a takeback", s.Games.Takeback, s.limits.offers)
	s.mountOffer("rematch", "Offer, accept or decline another game", s.Games.Rematch, s.limits.games)
}

func (s *Server) mountCommand(name, summary string, run func(context.Context, string, int64) (*game.Snapshot, error)) {
	operation := Post("/games/{id}/"+name, name+"-game", summary)
	Operation(s, operation, func(ctx context.Context, input *GamePath) (*Reply[GameView], error) {
		user, err := RequireUser(ctx)
		if err != nil {
			return nil, err
		}
		snapshot, err := run(ctx, input.ID, user.ID)
		return s.replyWithGame(ctx, snapshot, err)
	})
}

type offerCommand func(ctx context.Context, id string, user int64, decline bool) (*game.Snapshot, error)

func (s *Server) mountOffer(name, summary string, run offerCommand, limit *Limit) {
	operation := Post("/games/{id}/"+name, "offer-"+name, summary)
	Operation(s, operation, func(ctx context.Context, input *offerInput) (*Reply[GameView], error) {
		user, err := RequireUser(ctx)
		if err != nil {
			return nil, err
		}
		if err := limit.ByUser(ctx); err != nil {
			return nil, err
		}
		snapshot, err := run(ctx, input.ID, user.ID, input.Body != nil && input.Body.Decline)
		return s.replyWithGame(ctx, snapshot, err)
	})
}

func (s *Server) join(ctx context.Context, input *GamePath) (*Reply[GameView], error) {
	user, err := RequireUser(ctx)
	if err != nil {
		return nil, err
	}
	snapshot, err := s.Games.Join(ctx, input.ID, user)
	return s.replyWithGame(ctx, snapshot, err)
}

func (s *Server) move(ctx context.Context, input *moveInput) (*Reply[GameView], error) {
	if _, err := RequireUser(ctx); err != nil {
		return nil, err
	}
	snapshot, err := s.playMove(ctx, VisitorFrom(ctx), input.ID, input.Body, 0)
	return s.replyWithGame(ctx, snapshot, err)
}

func (s *Server) playMove(ctx context.Context, player *Visitor, id string, move MoveRequest, lag time.Duration) (*game.Snapshot, error) {
	started := time.Now()
	snapshot, err := s.Games.Move(ctx, id, play.Move{
		User:  player.UserID(),
		Ply:   move.Ply,
		Text:  move.Move,
		Style: player.Notation,
		Lag:   lag,
	})
	if err == nil {
		s.meters.moveTime.Observe(time.Since(started).Seconds())
	}
	return snapshot, err
}

func (s *Server) hint(ctx context.Context, input *GamePath) (*Reply[Hint], error) {
	user, err := RequireUser(ctx)
	if err != nil {
		return nil, err
	}
	if err := s.limits.advice.ByUser(ctx); err != nil {
		return nil, err
	}
	move, snapshot, err := s.Games.Hint(ctx, input.ID, user.ID)
	if err != nil {
		return nil, err
	}
	text := VisitorFrom(ctx).Notation.Format(snapshot.Position, move)
	return &Reply[Hint]{Hint{Ply: len(snapshot.Moves), Move: move.String(), Text: text}}, nil
}
