package club

import (
	"context"
	"errors"

	"github.com/chuhe-xiangqi/chuhe/internal/site/role"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// ErrHasOrganiser refuses a second first organiser.
var ErrHasOrganiser = errors.New("the site has an organiser already")

// RegisterFirstOrganiser is Register for the organiser of a site that has none. The
// caller must know that the visitor is at the server's own computer.
func (c *Club) RegisterFirstOrganiser(ctx context.Context, visitor *store.User, credentials Credentials) (Session, error) {
	if err := requireNoOrganiser(ctx, c.db); err != nil {
		return Session{}, err
	}
	account, err := c.prepareAccount(ctx, credentials.Name, credentials.Password)
	if err != nil {
		return Session{}, err
	}
	var session Session
	err = c.appointFirst(ctx, func(tx *store.Tx) (_ *store.User, err error) {
		session, err = c.enrol(ctx, tx, visitor, account, credentials.Device)
		return session.User, err
	})
	return session, err
}

// BecomeFirstOrganiser is RegisterFirstOrganiser for someone who has an account.
func (c *Club) BecomeFirstOrganiser(ctx context.Context, member *store.User) error {
	return c.appointFirst(ctx, func(tx *store.Tx) (*store.User, error) {
		user, err := lockUser(ctx, tx, member.ID)
		if err != nil {
			return nil, err
		}
		return user, requireMember(user)
	})
}

func (c *Club) appointFirst(ctx context.Context, candidate func(*store.Tx) (*store.User, error)) error {
	return c.db.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Lock(ctx, "first organiser"); err != nil {
			return err
		}
		if err := requireNoOrganiser(ctx, tx); err != nil {
			return err
		}
		user, err := candidate(tx)
		if err != nil {
			return err
		}
		user.Admin = true
		if err := tx.UpdateUser(ctx, user); err != nil {
			return err
		}
		return (&Admin{club: c, user: user.ID}).log(ctx, tx, logEntry{action: "grant", user: user.ID})
	})
}

func requireNoOrganiser(ctx context.Context, from store.Querier) error {
	has, err := role.HasOrganiser(ctx, from)
	if err == nil && has {
		return ErrHasOrganiser
	}
	return err
}
