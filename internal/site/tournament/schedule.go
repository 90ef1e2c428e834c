package tournament

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

const (
	wakeTopic = "tournaments:wake"

	// tick is how often a node looks for events that are due, and so how often an arena pairs.
	tick = time.Second
)

func (s *Snapshot) status() Status {
	complete := s.Format.InRounds() && s.Round > 0 && s.StartedRounds() >= s.Rounds && len(s.PendingBoards()) == 0
	switch {
	case s.closed() || complete:
		return Finished
	case s.Round > 0 || !s.StartedAt.IsZero():
		return Running
	default:
		return Open
	}
}

// due returns when the event next needs attention unasked, or zero for never.
func (s *Snapshot) due() time.Time {
	switch {
	case s.Status == Finished:
		return time.Time{}
	case s.Format == Arena && s.Status == Running:
		return s.StartedAt // which is past, so it is paired at every tick
	case !s.Automatic || s.Hold != "":
		return time.Time{}
	case s.Format.InRounds() && (s.mayPair(s.Round+1) != nil || len(s.PendingBoards()) > 0):
		return time.Time{}
	case s.Status == Open:
		return s.StartsAt
	case s.Format.InRounds():
		return s.nextRoundAt()
	default:
		return time.Time{}
	}
}

func (s *Snapshot) nextRoundAt() time.Time {
	first := s.StartsAt
	if first.IsZero() {
		first = s.StartedAt
	}
	next := s.StartedAt
	if s.Interval > 0 {
		next = first.Add(time.Duration(s.Round) * s.Interval)
	}
	for _, board := range s.Boards {
		if rested := board.EndedAt.Add(s.Break); rested.After(next) {
			next = rested
		}
	}
	return next
}

func (e *Event) dueBy(now time.Time) bool { return !e.WakeAt.IsZero() && !e.WakeAt.After(now) }

// Loop returns the loop that starts events and rounds on time, and pairs arenas.
// Like a game's clock it follows from stored state, so every node may run it and
// a restart loses nothing.
func (s *Service) Loop() jobs.Loop {
	return jobs.Loop{Name: "events", Task: s.Advance, Every: tick, Topic: wakeTopic}
}

// Advance does what is due in every event.
func (s *Service) Advance(ctx context.Context) error {
	due, err := store.All(ctx, s.db, store.Column[string],
		`SELECT id FROM tournaments WHERE wake_at <= ? ORDER BY wake_at`, store.Millis(s.games.Now()))
	for _, id := range due {
		if failure := s.advance(ctx, id); failure != nil && !errors.Is(failure, store.ErrNotFound) {
			err = errors.Join(err, fmt.Errorf("event %s: %w", id, failure))
		}
	}
	return err
}

func (s *Service) advance(ctx context.Context, id string) error {
	event, err := s.Load(ctx, id)
	switch now := s.games.Now(); {
	case err != nil || !event.dueBy(now):
		return err
	case event.Format.InRounds():
		return s.startNextRound(ctx, event)
	case event.Status == Running && !event.timeIsUp(now):
		return s.pairArena(ctx, event)
	}
	return s.change(ctx, id, func(e *edit) error {
		switch {
		case !e.dueBy(e.now):
			return nil
		case e.timeIsUp(e.now):
			e.ClosedAt = e.EndsAt()
			return nil
		default:
			return e.begin()
		}
	})
}

func (s *Service) startNextRound(ctx context.Context, event *Snapshot) error {
	stillDue := func(e *edit) bool { return e.Round == event.Round && e.dueBy(e.now) }
	err := s.pairRound(ctx, event.ID, event.Round+1, ByRules, true, stillDue)
	if _, refused := errors.AsType[Refusal](err); !refused {
		return err
	}
	// Any change works out the next wake-up afresh.
	return s.change(ctx, event.ID, func(e *edit) error {
		if errors.Is(err, ErrNoPairing) && stillDue(e) {
			e.Hold = HeldByNoPairing
		}
		return nil
	})
}
