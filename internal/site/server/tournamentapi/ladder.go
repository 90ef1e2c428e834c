package tournamentapi

import (
	"context"
	"errors"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
)

// TournamentChallenge asks for a game on a ladder.
type TournamentChallenge struct {
	Opponent int64 `json:"opponent" doc:"An entrant's ID"`
}

// TournamentOpponents are a page of the others on a ladder.
type TournamentOpponents struct {
	Opponents []TournamentOpponent `json:"opponents" doc:"The highest first"`
	server.NextPage
}

// TournamentOpponent is somebody else on a ladder.
type TournamentOpponent struct {
	TournamentPlayer
	Step    int         `json:"step"`
	Refusal refusalName `json:"refusal,omitempty" doc:"Why I cannot challenge them now. Absent if I can"`
}

type pagedRequest struct {
	EventPath
	server.Paging
}

type challengeRequest struct {
	EventPath
	Body TournamentChallenge
}

func (a *api) mountLadder() {
	mountRead(a, route(http.MethodGet, "/opponents", "list-ladder-opponents", "Say whom I can challenge on a ladder"), a.listOpponents)
	mountChange(a, route(http.MethodPost, "/challenges", "challenge-on-ladder", "Challenge somebody on a ladder"),
		a.challengeOnLadder, challengedBoard)
	mountChange(a, route(http.MethodPost, "/boards/{board}/accept", "accept-ladder-challenge", "Start the live game to which I was challenged"),
		a.acceptChallenge, oneBoard)
	mountSilent(a, route(http.MethodPost, "/boards/{board}/decline", "decline-ladder-challenge", "Decline or take back a challenge"),
		a.declineChallenge)
}

func (a *api) listOpponents(ctx context.Context, event *tournament.Snapshot, in *pagedRequest) (page TournamentOpponents, err error) {
	user, err := server.RequireUser(ctx)
	me := event.EntrantOf(user)
	switch {
	case err != nil:
		return page, err
	case event.Format != tournament.Ladder:
		return page, tournament.ErrWrongFormat
	case me == nil:
		return page, tournament.ErrNotPlaying
	}
	opponents, obstacle := []TournamentOpponent{}, event.Challenges(me, a.Now())
	for _, standing := range event.Standings() {
		if standing.Entrant.ID == me.ID {
			continue
		}
		refusal, _ := errors.AsType[tournament.Refusal](obstacle(standing.Entrant))
		opponents = append(opponents, TournamentOpponent{viewPlayer(standing.Entrant), standing.Step, refusalName(refusal)})
	}
	page.Opponents, page.NextPage = pageOf(opponents, in.Paging)
	return page, nil
}

func (a *api) challengeOnLadder(ctx context.Context, by *store.User, in *challengeRequest) error {
	return a.Tournaments.Challenge(ctx, by, in.ID, in.Body.Opponent)
}

func challengedBoard(ctx context.Context, event *tournament.Snapshot, in *challengeRequest) (TournamentBoard, error) {
	me := event.EntrantOf(server.VisitorFrom(ctx).User)
	return newestBoard(event, func(board *tournament.Board) bool {
		_, seated := board.SideOf(in.Body.Opponent)
		return seated && me != nil && board.Challenger == me.ID
	})
}

func (a *api) acceptChallenge(ctx context.Context, by *store.User, in *BoardPath) error {
	return a.Tournaments.Accept(ctx, by, in.ID, in.Board)
}

func (a *api) declineChallenge(ctx context.Context, by *store.User, in *BoardPath) error {
	err := a.unlessGone(ctx, in.ID, a.Tournaments.Decline(ctx, by, in.ID, in.Board))
	return reword(err, tournament.ErrHasResults, "decline")
}
