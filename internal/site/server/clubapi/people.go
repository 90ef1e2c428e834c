package clubapi

import (
	"context"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// People is whom a member follows, and whom they have blocked.
type People struct {
	Following []FollowedMember `json:"following" doc:"Those online first, and then by name"`
	Blocked   []club.Member    `json:"blocked" doc:"By name"`
}

// FollowedMember is a member, and what they are doing now.
type FollowedMember struct {
	club.Member
	Online bool   `json:"online"`
	Game   string `json:"game,omitempty" doc:"The ID of the live or untimed game that they are playing"`
}

func (a *api) mountPeople() {
	server.Operation(a.Server, server.Get("/account/people", "get-people", "List whom I follow and whom I have blocked"), a.getPeople)
	server.Operation(a.Server, server.Post("/account/following/{name}", "follow-player", "Follow a member"), a.relate(a.Club.Follow))
	server.Operation(a.Server, server.Delete("/account/following/{name}", "unfollow-player", "Stop following a member"), a.relate(a.Club.Unfollow))
	server.Operation(a.Server, server.Post("/account/blocks/{name}", "block-player", "Block a member"), a.relate(a.Club.Block))
	server.Operation(a.Server, server.Delete("/account/blocks/{name}", "unblock-player", "End my block of a member"), a.relate(a.Club.Unblock))

	a.Recognise(club.ErrOneself, http.StatusConflict, "people.problem.oneself")
	a.Recognise(club.ErrTooManyFollowed, http.StatusConflict, "people.problem.too-many-followed", "Limit", club.MaxFollowed)
	a.Recognise(club.ErrTooManyBlocked, http.StatusConflict, "people.problem.too-many-blocked", "Limit", club.MaxBlocked)
}

// relate returns the handler that makes a change between the visitor and the named member.
func (a *api) relate(change func(context.Context, *store.User, string) error) func(context.Context, *PlayerPath) (*struct{}, error) {
	return func(ctx context.Context, input *PlayerPath) (*struct{}, error) {
		user, err := server.RequireMember(ctx)
		if err != nil {
			return nil, err
		}
		if err := a.limits.people.ByUser(ctx); err != nil {
			return nil, err
		}
		return nil, change(ctx, user, input.Name)
	}
}

func (a *api) getPeople(ctx context.Context, _ *struct{}) (*server.Reply[People], error) {
	user, err := server.RequireMember(ctx)
	if err != nil {
		return nil, err
	}
	if err := a.peopleBoard.readUnlessWatched(ctx); err != nil {
		return nil, err
	}
	followed, err := a.Club.Followed(ctx, user.ID)
	if err != nil {
		return nil, err
	}
	blocked, err := a.Club.Blocked(ctx, user.ID)
	return server.ReplyWith(People{Following: a.peopleBoard.locate(followed), Blocked: blocked}, err)
}
