// Package club is the site's people: accounts, the lobby, statistics and the
// organiser's powers.
//
// All of its state is in the database, so any node can answer any request. A
// method that acts for a user takes that user and checks what they may do.
package club

import (
	"errors"

	"github.com/chuhe-xiangqi/chuhe/internal/site/play"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Reasons for refusing a request.
var (
	ErrMembersOnly = errors.New("this needs an account")
	ErrAdminsOnly  = errors.New("this needs an admin")
	ErrBanned      = errors.New("the account is banned")
	ErrNoPlayer    = errors.New("no player has that name")
)

// Club is one node's access to the club. It is safe for concurrent use.
type Club struct {
	db        *store.DB
	games     *play.Service
	passwords *hasher
	live      liveGames
	settings  settingsCache

	passwordHooks       []PasswordHook
	issuedPasswordHooks []PasswordHook
}

// New returns the club that lives in the database.
func New(db *store.DB, games *play.Service) *Club {
	return &Club{db: db, games: games, passwords: newHasher()}
}

func requireMember(user *store.User) error {
	if user.Guest() {
		return ErrMembersOnly
	}
	return nil
}

// notFoundAs replaces store.ErrNotFound with an error that says more.
func notFoundAs(err, meaning error) error {
	if errors.Is(err, store.ErrNotFound) {
		return meaning
	}
	return err
}
