package clubapi

import (
	"context"
	"fmt"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/turns"
)

// limits are listed in docs/club.md. Those by address leave room for a hall full
// of people behind one router; the strict ones count by account.
type limits struct {
	registrations *server.Limit // by address
	signIns       *server.Limit // by address
	guessesHere   *server.Limit // by name and address
	guesses       *server.Limit // by name
	passwords     *server.Limit // by user
	emails        *server.Limit // by address
	seeks         *server.Limit // by user
	challenges    *server.Limit // by user
	searches      *server.Limit // by user
	exports       *server.Limit // by user
	people        *server.Limit // by user

	// hashing has a gate for each name at an address, and then one for each address.
	hashing *turns.Queue
}

func newLimits(s *server.Server) limits {
	return limits{
		registrations: s.NewLimit(500, 10*time.Minute),
		signIns:       s.NewLimit(1000, 10*time.Minute),
		guessesHere:   s.NewLimit(10, 5*time.Minute),
		guesses:       s.NewLimit(50, 10*time.Minute),
		passwords:     s.NewLimit(30, 10*time.Minute),
		emails:        s.NewLimit(200, time.Hour),
		seeks:         s.NewLimit(60, time.Minute),
		challenges:    s.NewLimit(30, 10*time.Minute),
		searches:      s.NewLimit(300, time.Minute),
		exports:       s.NewLimit(10, 10*time.Minute),
		people:        s.NewLimit(60, time.Minute),
		hashing:       turns.New(1, 2),
	}
}

// guess counts an attempt to sign in. One address runs out of guesses at a name
// long before the name does, so it cannot lock the owner out elsewhere.
func (l limits) guess(ctx context.Context, name string) error {
	key := club.NameKey(name)
	if err := l.guessesHere.By(server.VisitorFrom(ctx).Network().String() + " " + key); err != nil {
		return err
	}
	return l.guesses.By(key)
}

// A passwordUse is a kind of request that hashes a password. Each kind waits by
// itself, so a flood of one holds up no other, even in the same hall.
type passwordUse string

const (
	toRegister  passwordUse = "register"
	toSignIn    passwordUse = "sign in"
	toConfirm   passwordUse = "confirm"
	toMakeCards passwordUse = "make cards"
)

// awaitHashing waits until a request may join the short queue that all share. The
// caller must then call done.
func (l limits) awaitHashing(ctx context.Context, use passwordUse, name string) (done func(), err error) {
	place := fmt.Sprint(use, " ", server.VisitorFrom(ctx).Network())
	return l.hashing.Take(ctx, place+" "+club.NameKey(name), place)
}
