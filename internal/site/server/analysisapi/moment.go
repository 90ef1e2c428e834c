package analysisapi

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/moment"
	"github.com/chuhe-xiangqi/chuhe/internal/site/review"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

var errNotLost = server.Refuse(http.StatusForbidden, "moment.not-lost")

// TurningPoint says what decided a lost game. It never holds the better move.
type TurningPoint struct {
	Pending      bool `json:"pending,omitempty" doc:"The review, whose ID is the game's, is still running. Ask again when it is done"`
	AwaitsTables bool `json:"awaitsTables,omitempty" doc:"It goes on once the standard set of endgame tables is built"`

	Verdict moment.Verdict  `json:"verdict,omitempty" enum:"decided,gradual,time,early" doc:"After time and early, the position was not lost"`
	Mistake *TurningMistake `json:"mistake,omitempty" doc:"The deciding move, or else the costliest; absent if I made no clear mistake"`
}

// TurningMistake is a move of the game, and the exercise in which to improve on it.
type TurningMistake struct {
	Ply  int    `json:"ply" doc:"The number of moves before it"`
	Move string `json:"move"`
	Text string `json:"text" doc:"In the visitor's notation"`
	Set  string `json:"set"`
	Item string `json:"item"`
}

type momentInput struct {
	ID string `path:"id" maxLength:"64"`
	server.ViewOptions
}

func (a *area) mountMoment() {
	find := server.Post("/games/{id}/turning-point", "find-turning-point", "Find the move that decided a game that I lost")
	server.Operation(a.Server, server.Guarded(find, server.NeedsUser, a.attempts.ByUser), a.findMoment)
	a.Handle("GET /game/{id}/turning-point", http.HandlerFunc(a.momentPage))
}

// momentPage starts nothing, just as a review's page does not. Whoever is sent the
// loser's link gets the game itself.
func (a *area) momentPage(w http.ResponseWriter, r *http.Request) {
	played, _, err := a.lostGame(r.Context(), r.PathValue("id"))
	if errors.Is(err, errNotLost) {
		http.Redirect(w, r, "/game/"+url.PathEscape(r.PathValue("id")), http.StatusSeeOther)
		return
	}
	pages.Loading(a.Server, "moment", func(*http.Request) (any, error) {
		if err != nil {
			return nil, err
		}
		return gameapi.Summarise(server.VisitorFrom(r.Context()), played)
	}).ServeHTTP(w, r)
}

func (a *area) lostGame(ctx context.Context, id string) (*game.State, xiangqi.Color, error) {
	played, err := store.FindGame(ctx, a.DB, id)
	if err != nil {
		return nil, 0, err
	}
	loser, lost := moment.Loser(played, server.VisitorFrom(ctx).UserID())
	if !lost {
		return nil, 0, errNotLost
	}
	return played, loser, nil
}

func (a *area) findMoment(ctx context.Context, in *momentInput) (*server.Reply[TurningPoint], error) {
	played, loser, err := a.lostGame(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	reviewed, err := a.ensureReview(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	if reviewed.Status != review.Done {
		return &server.Reply[TurningPoint]{Body: TurningPoint{Pending: true, AwaitsTables: a.Reviews.AwaitsTables(reviewed)}}, nil
	}
	found := moment.Find(played, loser, reviewed.Findings)
	view := TurningPoint{Verdict: found.Verdict}
	if found.Ply != moment.NoPly {
		position, move := review.Before(reviewed.Game, found.Ply).Position(), played.Moves[found.Ply]
		// To say that a move is a mistake is help too.
		if err := a.mayRetry(ctx, position, move); err != nil {
			return nil, err
		}
		view.Mistake = &TurningMistake{
			Ply:  found.Ply,
			Move: move.String(),
			Text: server.VisitorFrom(ctx).Notation.Format(position, move),
			Set:  moment.SetOf(played.ID),
			Item: moment.ItemID,
		}
	}
	return &server.Reply[TurningPoint]{Body: view}, nil
}

// ensureReview returns a site game's review, and first asks for it unless it is done.
func (a *area) ensureReview(ctx context.Context, id string) (*review.Review, error) {
	found, err := a.gameToReview(ctx, &ReviewRequest{Game: id})
	if err != nil {
		return nil, err
	}
	status, _, err := a.Reviews.Progress(ctx, id)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	if status != review.Done {
		if _, err := a.Reviews.Request(ctx, server.VisitorFrom(ctx).UserID(), id, found.record, found.rules); err != nil {
			return nil, err
		}
	}
	return a.Reviews.Find(ctx, id)
}
