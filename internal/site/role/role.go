// Package role decides who is in charge of what. Every power beyond a player's
// own is checked here, against a scope.
package role

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Person is whoever asks to use a power.
type Person struct {
	User  *store.User // nil when unknown
	Local bool        // at the server's own computer
}

// Scope is a part of the site that somebody is in charge of. The site's
// organisers are in charge of every scope but a Class, and each kind says who else
// is. A kind with many instances, such as an event, is a type that holds the ID.
type Scope interface {
	delegatesTo(ctx context.Context, from store.Querier, person Person) (bool, error)
}

// InCharge reports whether the person holds the powers of the scope.
func InCharge(ctx context.Context, from store.Querier, person Person, scope Scope) (bool, error) {
	if _, isClass := scope.(Class); !isClass && IsOrganiser(person.User) {
		return true, nil
	}
	return scope.delegatesTo(ctx, from, person)
}

// IsOrganiser reports whether the user, who may be nil, is one of the site's
// organisers. The API and the command line call them admins.
func IsOrganiser(user *store.User) bool { return user != nil && user.Admin }

// IsOnlyOrganiser reports whether the site would have no organiser without the user.
func IsOnlyOrganiser(ctx context.Context, from store.Querier, user *store.User) (only bool, err error) {
	if IsOrganiser(user) {
		err = from.QueryRow(ctx, `SELECT NOT EXISTS (SELECT 1 FROM users
			WHERE name <> '' AND admin AND NOT banned AND id <> ?)`, user.ID).Scan(&only)
	}
	return only, err
}

// HasOrganiser reports whether the site has one.
func HasOrganiser(ctx context.Context, from store.Querier) (has bool, err error) {
	// The condition on the name lets an index pass over the guests.
	err = from.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM users WHERE name <> '' AND admin)`).Scan(&has)
	return has, err
}

// Site is the scope of accounts, bans, registration and results.
type Site struct{}

func (Site) delegatesTo(context.Context, store.Querier, Person) (bool, error) { return false, nil }

// Library is the scope of importing games, removing them and mining them for puzzles.
type Library struct{}

// Somebody who runs the program for themselves should not need an account, so
// until a site has an organiser, whoever is at its own computer stands in.
func (Library) delegatesTo(ctx context.Context, from store.Querier, person Person) (bool, error) {
	if !person.Local {
		return false, nil
	}
	hasOrganiser, err := HasOrganiser(ctx, from)
	return err == nil && !hasOrganiser, err
}

// Event is the scope of one event's entrants, pairings and results.
type Event struct{ ID string }

func (e Event) delegatesTo(ctx context.Context, from store.Querier, person Person) (isArbiter bool, err error) {
	if person.User != nil {
		err = from.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM tournament_arbiters
			WHERE tournament_id = ? AND user_id = ?)`, e.ID, person.User.ID).Scan(&isArbiter)
	}
	return isArbiter, err
}

// Class is the scope of one class's pupils, homework and results. A pupil's work is
// for their coach alone, so not even an organiser is in charge of another's class.
type Class struct{ ID string }

func (c Class) delegatesTo(ctx context.Context, from store.Querier, person Person) (isCoach bool, err error) {
	if person.User != nil {
		err = from.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM classes WHERE id = ? AND coach_id = ?)`,
			c.ID, person.User.ID).Scan(&isCoach)
	}
	return isCoach, err
}
