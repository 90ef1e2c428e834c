package play

import (
	"context"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// maxVisitedGames is far more live games than anyone plays at once.
const maxVisitedGames = 100

// Visit is a user's stay on any page of the site. It counts as being at each of
// their live games, so that nobody can claim one from a player who is reading the
// rules. It is for one goroutine at a time.
type Visit struct {
	service  *Service
	user     int64
	socket   int64
	attended []store.Attendee
}

// Visit returns a Visit that attends nothing yet. Close it when done.
func (s *Service) Visit(user int64) *Visit {
	return &Visit{service: s, user: user, socket: s.sockets.Add(1)}
}

// Attend shows the user at the live games that they now have. Repeat it when one
// starts or ends. For a user who has none, it writes nothing.
func (v *Visit) Attend(ctx context.Context) error {
	s := v.service
	games, err := s.db.Games(ctx, store.GameFilter{Player: v.user, Ongoing: true, Live: true, Limit: maxVisitedGames})
	if err != nil {
		return err
	}
	var current []store.Attendee
	for _, state := range games {
		if state.Opponent == game.Friend && state.Status() == game.Playing {
			current = append(current, store.Attendee{Game: state.ID, Node: s.node, Socket: v.socket, Player: v.user})
		}
	}
	for _, attendee := range current {
		if slices.Contains(v.attended, attendee) {
			continue
		}
		// Noted first, since a write that fails may still have been stored.
		v.attended = append(v.attended, attendee)
		if err := s.db.Arrive(ctx, attendee); err != nil {
			return err
		}
	}
	for _, attendee := range v.attended {
		if !slices.Contains(current, attendee) {
			if err := s.db.Leave(ctx, attendee, s.Now()); err != nil {
				return err
			}
		}
	}
	v.attended = current
	return nil
}

// Close notes that the user has left. It must follow an error from Attend too.
func (v *Visit) Close(ctx context.Context) {
	for _, attendee := range v.attended {
		v.service.depart(ctx, attendee)
	}
}

// depart keeps trying to note a departure until ctx ends. After that, the end of
// this node's heartbeat tells the same.
func (s *Service) depart(ctx context.Context, attendee store.Attendee) {
	for s.db.Leave(ctx, attendee, s.Now()) != nil {
		if !jobs.Pause(ctx, store.NodeTimeout) {
			return
		}
	}
}
