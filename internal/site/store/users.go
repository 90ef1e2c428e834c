package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"time"
)

const (
	revocationTopic = "revocation"

	// tokenUseStep is how stale a token's time of last use may get, so that
	// reading the site does not write to the database on every request.
	tokenUseStep = time.Hour

	// sessionIdleLimit ends a member's forgotten session. A guest's never ends,
	// since it is their only way back to their games.
	sessionIdleLimit = 180 * 24 * time.Hour

	// liveTokens takes the time of last use before which a session has ended.
	liveTokens = ` FROM tokens t JOIN users u ON u.id = t.user_id
		WHERE (t.used_at >= ? OR t.kind <> 'session' OR u.name = '') AND `
)

// User is a guest or a registered player.
type User struct {
	ID     int64
	Name   string // empty for a guest
	Admin  bool
	Banned bool
	// Departed is set by FindUser for a closed account, or a guest who has signed in.
	Departed bool
	Token    int64 // the ID of the token that Authenticate accepted

	// FindUser sets these for a user that CreateStandIn made.
	StandIn bool
	Label   string
}

// Guest reports whether the user has not registered.
func (u *User) Guest() bool { return u.Name == "" }

// TokenKind tells a browser's session from a token made for a program.
type TokenKind string

// The kinds of token.
const (
	SessionToken TokenKind = "session"
	APIToken     TokenKind = "api"
)

// Token describes a credential without its secret.
type Token struct {
	ID        int64
	Kind      TokenKind
	Label     string
	CreatedAt time.Time
	UsedAt    time.Time
}

// CreateUser adds a guest.
func (tx *Tx) CreateUser(ctx context.Context, now time.Time) (*User, error) {
	user := &User{}
	err := tx.QueryRow(ctx, `INSERT INTO users (created_at) VALUES (?) RETURNING id`, Millis(now)).Scan(&user.ID)
	return user, err
}

// FindUser returns the user with that ID, or ErrNotFound.
func FindUser(ctx context.Context, from Querier, id int64) (*User, error) {
	user := &User{ID: id}
	err := from.QueryRow(ctx, `SELECT name, admin, banned, departed, stand_in, label FROM users WHERE id = ?`, id).
		Scan(&user.Name, &user.Admin, &user.Banned, &user.Departed, &user.StandIn, &user.Label)
	return user, err
}

// UpdateUser stores the user's name and flags.
func (tx *Tx) UpdateUser(ctx context.Context, user *User) error {
	if user.Banned {
		tx.Announce(revocationTopic)
	}
	_, err := tx.Exec(ctx, `UPDATE users SET name = ?, admin = ?, banned = ? WHERE id = ?`,
		user.Name, user.Admin, user.Banned, user.ID)
	if err != nil {
		return err
	}
	return tx.runUpdateHooks(ctx, user.ID)
}

// RenameUser gives a member another name.
func (tx *Tx) RenameUser(ctx context.Context, user *User, name string) error {
	renamed := *user
	renamed.Name = name
	if err := tx.UpdateUser(ctx, &renamed); err != nil {
		return err
	}
	for _, hook := range tx.db.userHooks.rename {
		if err := hook(ctx, tx, user.ID, user.Name); err != nil {
			return err
		}
	}
	// The new version makes every node drop its copy, and show the name to the watchers.
	_, err := tx.Exec(ctx, `UPDATE games SET version = version + 1 WHERE reason = '' AND (red_id = ? OR black_id = ?)`, user.ID, user.ID)
	return err
}

// EraseUser removes a user's name, tokens and chat. The games stay, as a
// guest's, since they are the opponents' too.
func (tx *Tx) EraseUser(ctx context.Context, user int64) error {
	if err := tx.runEraseHooks(ctx, user); err != nil {
		return err
	}
	if err := tx.UpdateUser(ctx, &User{ID: user}); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, `DELETE FROM chat_messages WHERE user_id = ?`, user); err != nil {
		return err
	}
	return tx.markDeparted(ctx, user)
}

// markDeparted ends the tokens, and drops the label, of a user whom nobody can be again.
func (tx *Tx) markDeparted(ctx context.Context, user int64) error {
	if _, err := tx.Exec(ctx, `UPDATE users SET departed = TRUE, label = '' WHERE id = ?`, user); err != nil {
		return err
	}
	return tx.RevokeTokens(ctx, user, 0)
}

// CreateToken returns a new secret that identifies the user. It cannot be read
// again later.
func (tx *Tx) CreateToken(ctx context.Context, user int64, kind TokenKind, label string, now time.Time) (string, error) {
	secret := rand.Text()
	_, err := tx.Exec(ctx, `INSERT INTO tokens (hash, user_id, kind, label, created_at, used_at)
		VALUES (?, ?, ?, ?, ?, ?)`, hashSecret(secret), user, string(kind), label, Millis(now), Millis(now))
	return secret, err
}

// A secret has 128 random bits, so a quick hash is enough.
func hashSecret(secret string) []byte {
	hash := sha256.Sum256([]byte(secret))
	return hash[:]
}

// Authenticate returns the user whom the secret identifies, banned or not, or
// ErrNotFound.
func (db *DB) Authenticate(ctx context.Context, secret string, now time.Time) (*User, error) {
	var user User
	var used time.Time
	err := db.QueryRow(ctx, `SELECT u.id, u.name, u.admin, u.banned, t.id, t.used_at`+liveTokens+`t.hash = ?`,
		Millis(now.Add(-sessionIdleLimit)), hashSecret(secret)).
		Scan(&user.ID, &user.Name, &user.Admin, &user.Banned, &user.Token, Time(&used))
	if err != nil {
		return nil, err
	}
	if now.Sub(used) > tokenUseStep {
		// A full disk must not stop people from reading.
		if _, err := db.Exec(ctx, `UPDATE tokens SET used_at = ? WHERE id = ?`, Millis(now), user.Token); err != nil {
			db.log.Debug("could not note the use of a token", "error", err)
		}
	}
	return &user, nil
}

// Tokens lists a user's tokens, newest first.
func (db *DB) Tokens(ctx context.Context, user int64, now time.Time) ([]Token, error) {
	scan := func(row Scanner) (t Token, err error) {
		err = row.Scan(&t.ID, &t.Kind, &t.Label, Time(&t.CreatedAt), Time(&t.UsedAt))
		return t, err
	}
	return All(ctx, db, scan, `SELECT t.id, t.kind, t.label, t.created_at, t.used_at`+liveTokens+
		`t.user_id = ? ORDER BY t.id DESC`, Millis(now.Add(-sessionIdleLimit)), user)
}

// RevokeToken ends one of the user's tokens, or returns ErrNotFound.
func (tx *Tx) RevokeToken(ctx context.Context, user, token int64) error {
	tx.Announce(revocationTopic)
	deleted, err := tx.Exec(ctx, `DELETE FROM tokens WHERE user_id = ? AND id = ?`, user, token)
	if err == nil && deleted == 0 {
		return ErrNotFound
	}
	return err
}

// RevokeTokens ends all of the user's tokens but one, which may be 0.
func (tx *Tx) RevokeTokens(ctx context.Context, user, except int64) error {
	tx.Announce(revocationTopic)
	_, err := tx.Exec(ctx, `DELETE FROM tokens WHERE user_id = ? AND id <> ?`, user, except)
	return err
}

// Revocations returns a number that grows whenever a token is revoked or a user
// banned, so that open sockets know when to check their users again.
func (db *DB) Revocations() int64 { return db.revocations.Load() }
