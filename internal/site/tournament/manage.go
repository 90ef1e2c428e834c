package tournament

import (
	"context"
	"crypto/rand"
	mathrand "math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/role"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// idLength is short enough to type from a wall. An event's ID is no secret.
const idLength = 8

// Create adds an event, which takes one of the site's organisers, and returns its ID.
func (s *Service) Create(ctx context.Context, by *store.User, settings Settings) (string, error) {
	event, err := s.newEvent(ctx, by, settings)
	if err != nil {
		return "", err
	}
	return event.ID, s.insert(ctx, event, func(*edit) error { return nil })
}

func (s *Service) newEvent(ctx context.Context, by *store.User, settings Settings) (*Event, error) {
	if err := requireInCharge(ctx, s.db, by, role.Site{}); err != nil {
		return nil, err
	}
	if err := settings.Tidy(); err != nil {
		return nil, err
	}
	return &Event{
		ID:        strings.ToLower(rand.Text()[:idLength]),
		CreatedAt: s.games.Now(),
		Settings:  settings,
		FirstSide: game.Sides[mathrand.IntN(len(game.Sides))],
	}, nil
}

func (s *Service) insert(ctx context.Context, event *Event, fill func(*edit) error) error {
	return s.db.Write(ctx, func(tx *store.Tx) error {
		if err := insertEvent(ctx, tx, event); err != nil {
			return err
		}
		return s.changeIn(ctx, tx, event.ID, fill)
	})
}

// Delete removes an event, unless one of its boards has a game.
func (s *Service) Delete(ctx context.Context, by *store.User, id string) error {
	if err := requireInCharge(ctx, s.db, by, role.Site{}); err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *store.Tx) error {
		if _, err := lockEvent(ctx, tx, id); err != nil {
			return err
		}
		event, err := readSnapshot(ctx, tx, id, nil)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(event.Boards, func(b *Board) bool { return b.Game != "" }) {
			return ErrHasBoards
		}
		if err := retractNotices(ctx, tx, id, s.games.Now(), event.Entrants...); err != nil {
			return err
		}
		for _, entrant := range event.Entrants {
			if err := forgetStandIn(ctx, tx, entrant); err != nil {
				return err
			}
		}
		for _, table := range []string{"boards", "byes", "avoids", "arbiters", "entrants"} {
			if _, err := tx.Exec(ctx, `DELETE FROM tournament_`+table+` WHERE tournament_id = ?`, id); err != nil {
				return err
			}
		}
		tx.Announce(ListTopic)
		_, err = tx.Exec(ctx, `DELETE FROM tournaments WHERE id = ?`, id)
		return err
	})
}

// Start opens play in an arena or a ladder.
func (s *Service) Start(ctx context.Context, by *store.User, id string) error {
	return s.manage(ctx, by, id, func(e *edit) error {
		if e.Format.InRounds() {
			return ErrWrongFormat
		}
		return e.begin()
	})
}

func (e *edit) begin() error {
	if e.closed() {
		return ErrFinished
	}
	if e.StartedAt.IsZero() {
		e.StartedAt = e.now
	}
	return nil
}

// Finish ends an event early. Boards under way can still get their results, and a
// round that has not started is dropped.
func (s *Service) Finish(ctx context.Context, by *store.User, id string) error {
	return s.manage(ctx, by, id, func(e *edit) error {
		if e.closed() {
			return nil
		}
		e.ClosedAt = e.now
		if e.Draft {
			return e.dropRound(ctx)
		}
		return nil
	})
}

// Reopen undoes Finish. An arena whose time is up must first be made longer.
func (s *Service) Reopen(ctx context.Context, by *store.User, id string) error {
	return s.manage(ctx, by, id, func(e *edit) error {
		if e.timeIsUp(e.now) {
			return ErrFinished
		}
		e.ClosedAt = time.Time{}
		return nil
	})
}

// SetArbiter gives a member the charge of one event, or takes it away.
func (s *Service) SetArbiter(ctx context.Context, by *store.User, id string, member int64, arbiter bool) error {
	if err := requireInCharge(ctx, s.db, by, role.Site{}); err != nil {
		return err
	}
	return s.change(ctx, id, func(e *edit) error {
		if !arbiter {
			return e.exec(ctx, `DELETE FROM tournament_arbiters WHERE tournament_id = ? AND user_id = ?`, id, member)
		}
		if _, err := findMember(ctx, e.tx, member); err != nil {
			return err
		}
		if len(e.Arbiters) >= MaxArbiters {
			return ErrTooMany
		}
		return e.exec(ctx, `INSERT INTO tournament_arbiters (tournament_id, user_id) VALUES (?, ?) ON CONFLICT DO NOTHING`, id, member)
	})
}

func findMember(ctx context.Context, from store.Querier, id int64) (*store.User, error) {
	user, err := store.FindUser(ctx, from, id)
	if err == nil && (user.Guest() || user.Banned) {
		return nil, ErrNeedsAccount
	}
	return user, err
}

// SetAvoid says whether a Swiss must keep two entrants apart.
func (s *Service) SetAvoid(ctx context.Context, by *store.User, id string, first, second int64, avoid bool) error {
	return s.manage(ctx, by, id, func(e *edit) error {
		if _, err := e.twoEntrants(first, second); err != nil {
			return err
		}
		switch {
		case e.Format != Swiss:
			return ErrWrongFormat
		case !avoid:
			return e.exec(ctx, `DELETE FROM tournament_avoids WHERE tournament_id = ? AND first_id = ? AND second_id = ?`,
				id, min(first, second), max(first, second))
		case len(e.Avoids) >= MaxAvoids:
			return ErrTooMany
		default:
			return e.insertAvoid(ctx, first, second)
		}
	})
}

func (e *edit) insertAvoid(ctx context.Context, first, second int64) error {
	return e.exec(ctx, `INSERT INTO tournament_avoids (tournament_id, first_id, second_id) VALUES (?, ?, ?)
		ON CONFLICT DO NOTHING`, e.ID, min(first, second), max(first, second))
}
