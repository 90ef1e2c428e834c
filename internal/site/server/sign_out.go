package server

import (
	"context"
	"errors"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Banned reports whether the visitor is unknown because their account is banned.
func (v *Visitor) Banned() bool { return errors.Is(v.unknown, errBanned) }

// SignOut ends the token that the request came with, and takes it from the
// browser. That also frees someone who is banned, or whose session has ended.
func (s *Server) SignOut(ctx context.Context) error {
	visitor := VisitorFrom(ctx)
	user, err := s.DB.Authenticate(ctx, visitor.secret, s.Now())
	if err == nil {
		err = s.Club.RevokeToken(ctx, user, user.Token)
	}
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	visitor.SetSession("")
	return nil
}
