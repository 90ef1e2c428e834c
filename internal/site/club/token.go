package club

import (
	"context"
	"fmt"
	"strings"
	"unicode"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

const (
	// MaxAPITokens is how many a member may hold.
	MaxAPITokens = 20

	// Past maxSessions, signing in ends the session that has been idle longest.
	maxSessions = 50
)

// ErrTooManyTokens refuses one more API token.
var ErrTooManyTokens = fmt.Errorf("an account has at most %d API tokens", MaxAPITokens)

func (c *Club) openSession(ctx context.Context, tx *store.Tx, user int64, device string) (string, error) {
	now := c.games.Now()
	sessions, err := tokensByUse(ctx, tx, user, store.SessionToken)
	if err != nil {
		return "", err
	}
	for _, idle := range sessions[min(len(sessions), maxSessions-1):] {
		if err := tx.RevokeToken(ctx, user, idle); err != nil {
			return "", err
		}
	}
	if _, err := tx.Exec(ctx, `UPDATE accounts SET signed_in_at = ? WHERE user_id = ?`, store.Millis(now), user); err != nil {
		return "", err
	}
	return tx.CreateToken(ctx, user, store.SessionToken, device, now)
}

// tokensByUse returns token IDs, the most recently used first.
func tokensByUse(ctx context.Context, tx *store.Tx, user int64, kind store.TokenKind) ([]int64, error) {
	return store.All(ctx, tx, store.Column[int64],
		`SELECT id FROM tokens WHERE user_id = ? AND kind = ? ORDER BY used_at DESC, id DESC`, user, string(kind))
}

// CreateAPIToken returns a secret with which a program acts as the member. It
// asks for the password, or a stolen token could outlive its own revocation.
func (c *Club) CreateAPIToken(ctx context.Context, user *store.User, password, label string) (secret string, err error) {
	hash, err := c.checkPassword(ctx, user.ID, password)
	if err != nil {
		return "", err
	}
	label = strings.Join(strings.FieldsFunc(label, func(r rune) bool { return r == ' ' || unicode.IsControl(r) }), " ")
	err = c.db.Write(ctx, func(tx *store.Tx) error {
		if _, err := lockAccount(ctx, tx, user.ID, hash); err != nil {
			return err
		}
		held, err := tokensByUse(ctx, tx, user.ID, store.APIToken)
		if err != nil {
			return err
		}
		if len(held) >= MaxAPITokens {
			return ErrTooManyTokens
		}
		secret, err = tx.CreateToken(ctx, user.ID, store.APIToken, label, c.games.Now())
		return err
	})
	return secret, err
}

// Tokens lists the member's sessions and API tokens, newest first.
func (c *Club) Tokens(ctx context.Context, user *store.User) ([]store.Token, error) {
	if err := requireMember(user); err != nil {
		return nil, err
	}
	return c.db.Tokens(ctx, user.ID, c.games.Now())
}

// RevokeToken ends one of the user's own sessions or API tokens.
func (c *Club) RevokeToken(ctx context.Context, user *store.User, token int64) error {
	return c.db.Write(ctx, func(tx *store.Tx) error { return tx.RevokeToken(ctx, user.ID, token) })
}

// ConfirmToken returns store.ErrNotFound if the token that identified the user
// has been revoked since, or the user banned.
func (c *Club) ConfirmToken(ctx context.Context, user *store.User) error {
	var id int64
	return c.db.QueryRow(ctx, `SELECT t.id FROM tokens t JOIN users u ON u.id = t.user_id
		WHERE t.id = ? AND u.id = ? AND NOT u.banned`, user.Token, user.ID).Scan(&id)
}
