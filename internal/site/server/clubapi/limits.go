package clubapi

import (
	"context"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

// limits are listed in docs/club.md. Those by address leave room for a hall full
// of people behind one router; the strict ones count by account.
type limits struct {
	registrations *server.Limit // by address
	signIns       *server.Limit // by address
	guessesHere   *server.Limit // by name and address
	guesses       *server.Limit // by name
	passwords     *server.Limit // by user
	seeks         *server.Limit // by user
	challenges    *server.Limit // by user
	searches      *server.Limit // by user
	exports       *server.Limit // by user
}

func newLimits(s *server.Server) limits {
	return limits{
		registrations: s.NewLimit(500, 10*time.Minute),
		signIns:       s.NewLimit(1000, 10*time.Minute),
		guessesHere:   s.NewLimit(10, 5*time.Minute),
		guesses:       s.NewLimit(50, 10*time.Minute),
		passwords:     s.NewLimit(30, 10*time.Minute),
		seeks:         s.NewLimit(60, time.Minute),
		challenges:    s.NewLimit(30, 10*time.Minute),
		searches:      s.NewLimit(300, time.Minute),
		exports:       s.NewLimit(10, 10*time.Minute),
	}
}

// signIn counts an attempt. One address runs out of guesses at a name long
// before the name does, so it cannot lock the owner out elsewhere.
func (l limits) signIn(ctx context.Context, name string) error {
	if err := l.signIns.ByAddress(ctx); err != nil {
		return err
	}
	address := server.VisitorFrom(ctx).Address
	network, _ := address.Prefix(min(address.BitLen(), 64)) // fails only for the zero address
	key := club.NameKey(name)
	if err := l.guessesHere.By(network.String() + " " + key); err != nil {
		return err
	}
	return l.guesses.By(key)
}
