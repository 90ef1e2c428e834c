// Package club is the site's people: accounts, the lobby, ratings, statistics
// and the organiser's powers.
//
// All of its state is in the database, so any node can answer any request. A
// method that acts for a user takes that user and checks what they may do.
package club

import (
	"context"
	"errors"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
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
}

// New returns the club that lives in the database.
func New(db *store.DB, games *play.Service) *Club {
	return &Club{db: db, games: games, passwords: newHasher()}
}

// AddHooks makes ratings, totals and seeks follow what happens to games and
// users. Call it once for a play.Service, before that starts.
func (c *Club) AddHooks() {
	c.games.OnStart(seatPlayers)
	c.games.OnResult(recordResult)
	c.db.OnMerge(adoptGames)
	c.db.OnMerge(func(ctx context.Context, tx *store.Tx, guest, _ int64) error {
		return dropSeeks(ctx, tx, guest)
	})
	c.db.OnErase(dropSeeks)
}

func recordResult(ctx context.Context, tx *store.Tx, before, after *game.State) error {
	if err := rateGame(ctx, tx, before, after); err != nil {
		return err
	}
	changes := totalChanges{}
	changes.add(before, -1)
	changes.add(after, 1)
	return changes.store(ctx, tx)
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
