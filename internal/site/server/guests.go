package server

import (
	"context"
	"errors"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Guest is a new identity.
type Guest struct {
	Token string `json:"token" doc:"Send it as Authorization: Bearer"`
}

// Identity says who made a request.
type Identity struct {
	ID    int64  `json:"id"`
	Name  string `json:"name" doc:"Empty for a guest"`
	Guest bool   `json:"guest"`
	Admin bool   `json:"admin,omitempty"`
}

func (s *Server) mountGuests() {
	limit := s.NewLimit(1000, 10*time.Minute) // listed in docs/hosting.md
	create := Created(Post("/guests", "create-guest", "Get an identity with no sign-up"))
	Operation(s, Guarded(create, limit.ByAddress), s.createGuest)
	Operation(s, Get("/me", "get-me", "Say who I am"), s.getMe)
}

func (s *Server) createGuest(ctx context.Context, _ *struct{}) (*Reply[Guest], error) {
	var guest Guest
	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		user, err := tx.CreateUser(ctx, s.Now())
		if err != nil {
			return err
		}
		guest.Token, err = tx.CreateToken(ctx, user.ID, store.SessionToken, "", s.Now())
		return err
	})
	if err != nil {
		return nil, err
	}
	// A browser that has a usable session keeps it, or it would lose its games.
	if visitor := VisitorFrom(ctx); errors.Is(visitor.unknown, errSignIn) || visitor.Banned() {
		visitor.SetSession(guest.Token)
	}
	return &Reply[Guest]{guest}, nil
}

func (s *Server) getMe(ctx context.Context, _ *struct{}) (*Reply[Identity], error) {
	user, err := RequireUser(ctx)
	if err != nil {
		return nil, err
	}
	return &Reply[Identity]{Identity{ID: user.ID, Name: user.Name, Guest: user.Guest(), Admin: user.Admin}}, nil
}
