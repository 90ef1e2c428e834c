package club

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// PasswordHook ends whatever else let someone in, when a member gets a new password.
type PasswordHook func(ctx context.Context, tx *store.Tx, user int64) error

// OnNewPassword adds a hook. Call it before serving requests.
func (c *Club) OnNewPassword(hook PasswordHook) { c.passwordHooks = append(c.passwordHooks, hook) }

// OnIssuedPassword adds a hook for a password that an organiser gives a member. It is
// for what an intruder who knew the old one could have added.
func (c *Club) OnIssuedPassword(hook PasswordHook) {
	c.issuedPasswordHooks = append(c.issuedPasswordHooks, hook)
}

// issuePassword leaves the new password as the only way into the account.
func (c *Club) issuePassword(ctx context.Context, tx *store.Tx, user int64, hash string) error {
	for _, hook := range c.issuedPasswordHooks {
		if err := hook(ctx, tx, user); err != nil {
			return err
		}
	}
	return c.replacePassword(ctx, tx, user, hash, 0)
}

// WithPassword runs change in a transaction, if the password is the member's.
func (c *Club) WithPassword(ctx context.Context, user *store.User, password string, change func(*store.Tx) error) error {
	hash, err := c.checkPassword(ctx, user.ID, password)
	if err != nil {
		return err
	}
	return c.db.Write(ctx, func(tx *store.Tx) error {
		if _, err := lockAccount(ctx, tx, user.ID, hash); err != nil {
			return err
		}
		return change(tx)
	})
}

// RecoverAccount sets the password of a member who has other proof than the old one,
// and ends all their sessions and API tokens. Nothing changes unless spendProof succeeds.
func (c *Club) RecoverAccount(ctx context.Context, member int64, password string, spendProof func(*store.Tx) error) error {
	hash, err := c.passwords.hash(ctx, password)
	if err != nil {
		return err
	}
	return c.db.Write(ctx, func(tx *store.Tx) error {
		user, err := lockUser(ctx, tx, member)
		if err != nil {
			return err
		}
		if user.Banned {
			return ErrBanned
		}
		if err := spendProof(tx); err != nil {
			return err
		}
		return c.replacePassword(ctx, tx, member, hash, 0)
	})
}
