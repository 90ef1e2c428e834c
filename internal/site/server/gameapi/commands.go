package gameapi

import (
	"context"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/play"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

// maxMoveText is several times the longest move in any notation.
const maxMoveText = 64

// MoveRequest is a player's move.
type MoveRequest struct {
	Ply   int    `json:"ply" minimum:"0" doc:"The number of moves already played"`
	Move  string `json:"move" maxLength:"64" example:"h2e2" doc:"ICCS, or text in any other notation"`
	Typed bool   `json:"typed,omitempty" doc:"A person typed the move, so under algebraic notation its coordinates have the ranks 1 to 10"`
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

func (a *area) mountGameCommands() {
	server.Operation(a.Server, server.Post("/games/{id}/join", "join-game", "Take the free seat"), a.join)
	server.Operation(a.Server, server.Post("/games/{id}/moves", "play-move", "Play a move; sending it twice is harmless"), a.move)
	server.Operation(a.Server, server.Post("/games/{id}/hint", "get-hint", "Ask the engine for a move, if the game allows hints"), a.hint)

	a.mountCommand("resign", "Resign", a.Games.Resign)
	a.mountCommand("abort", "End a game without a result before both sides have moved", a.Games.Abort)
	a.mountCommand("claim", "Win a live game that the opponent has left", a.Games.Claim)

	a.mountOffer("draw", "Offer, accept or decline a draw", a.Games.Draw, a.limits.advice)
	a.mountOffer("takeback", "Ask for, grant or decline a takeback", a.Games.Takeback, a.limits.offers)
	a.mountOffer("rematch", "Offer, accept or decline another game", a.Games.Rematch, a.limits.games)
}

func (a *area) mountCommand(name, summary string, run func(context.Context, string, int64) (*game.Snapshot, error)) {
	operation := server.Post("/games/{id}/"+name, name+"-game", summary)
	server.Operation(a.Server, operation, func(ctx context.Context, input *GamePath) (*server.Reply[GameView], error) {
		user, err := server.RequireUser(ctx)
		if err != nil {
			return nil, err
		}
		snapshot, err := run(ctx, input.ID, user.ID)
		return a.replyWithGame(ctx, snapshot, err)
	})
}

type offerCommand func(ctx context.Context, id string, user int64, decline bool) (*game.Snapshot, error)

func (a *area) mountOffer(name, summary string, run offerCommand, limit *server.Limit) {
	operation := server.Guarded(server.Post("/games/{id}/"+name, "offer-"+name, summary), server.NeedsUser, limit.ByUser)
	server.Operation(a.Server, operation, func(ctx context.Context, input *offerInput) (*server.Reply[GameView], error) {
		snapshot, err := run(ctx, input.ID, server.VisitorFrom(ctx).UserID(), input.Body != nil && input.Body.Decline)
		return a.replyWithGame(ctx, snapshot, err)
	})
}

func (a *area) join(ctx context.Context, input *GamePath) (*server.Reply[GameView], error) {
	user, err := server.RequireUser(ctx)
	if err != nil {
		return nil, err
	}
	snapshot, err := a.Games.Join(ctx, input.ID, user)
	return a.replyWithGame(ctx, snapshot, err)
}

func (a *area) move(ctx context.Context, input *moveInput) (*server.Reply[GameView], error) {
	if _, err := server.RequireUser(ctx); err != nil {
		return nil, err
	}
	snapshot, err := a.playMove(ctx, server.VisitorFrom(ctx), input.ID, input.Body, 0)
	return a.replyWithGame(ctx, snapshot, err)
}

func (a *area) playMove(ctx context.Context, player *server.Visitor, id string, move MoveRequest, lag time.Duration) (*game.Snapshot, error) {
	started := time.Now()
	snapshot, err := a.Games.Move(ctx, id, play.Move{
		User:  player.UserID(),
		Ply:   move.Ply,
		Text:  move.Move,
		Style: player.Notation,
		Typed: move.Typed,
		Lag:   lag,
	})
	if err == nil {
		a.moveTime.Observe(time.Since(started).Seconds())
	}
	return snapshot, err
}

func (a *area) hint(ctx context.Context, input *GamePath) (*server.Reply[Hint], error) {
	user, err := server.RequireUser(ctx)
	if err != nil {
		return nil, err
	}
	if err := a.limits.advice.ByUser(ctx); err != nil {
		return nil, err
	}
	move, snapshot, err := a.Games.Hint(ctx, input.ID, user.ID)
	if err != nil {
		return nil, err
	}
	text := server.VisitorFrom(ctx).Notation.Format(*snapshot.Position, move)
	return &server.Reply[Hint]{Body: Hint{Ply: len(snapshot.Moves), Move: move.String(), Text: text}}, nil
}
