package tournament

import (
	"context"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/play"
	"github.com/chuhe-xiangqi/chuhe/internal/site/role"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// edit is an event that a transaction has locked. Changes to its Event are stored
// at the end. Its entrants, boards and byes stay as they were until refresh.
type edit struct {
	*Snapshot
	tx    *store.Tx
	games *play.Service
	now   time.Time

	before Event
	base   *Snapshot // from before the transaction; may be nil
}

// change runs work on the locked event. It may run more than once.
func (s *Service) change(ctx context.Context, id string, work func(e *edit) error) error {
	// Reading first leaves the transaction only the newest boards to fetch.
	if _, err := s.Load(ctx, id); err != nil {
		return err
	}
	done, err := s.changing.Take(ctx, id)
	if err != nil {
		return err
	}
	defer done()
	return s.db.Write(ctx, func(tx *store.Tx) error { return s.changeIn(ctx, tx, id, work) })
}

// manage is change for a request that needs an arbiter.
func (s *Service) manage(ctx context.Context, by *store.User, id string, work func(e *edit) error) error {
	if err := requireInCharge(ctx, s.db, by, role.Event{ID: id}); err != nil {
		return err
	}
	return s.change(ctx, id, work)
}

func (s *Service) changeIn(ctx context.Context, tx *store.Tx, id string, work func(e *edit) error) (err error) {
	e := &edit{tx: tx, games: s.games, base: s.latest(id)}
	if _, err := lockEvent(ctx, tx, id); err != nil {
		return err
	}
	if e.Snapshot, err = readSnapshot(ctx, tx, id, e.base); err != nil {
		return err
	}
	e.before, e.now = e.Event, s.games.Now()
	if err := work(e); err != nil {
		return err
	}
	return e.settle(ctx)
}

// refresh stores the Event and reads back all that has been written.
func (e *edit) refresh(ctx context.Context) (err error) {
	if err := updateEvent(ctx, e.tx, &e.Event); err != nil {
		return err
	}
	e.Snapshot, err = readSnapshot(ctx, e.tx, e.ID, e.base)
	return err
}

// settle stores what follows from the change: the status and the next wake-up.
func (e *edit) settle(ctx context.Context) error {
	if e.Format.InRounds() {
		if err := e.refresh(ctx); err != nil {
			return err
		}
		e.Rounds = e.plannedRounds()
	}
	e.Status = e.status()
	e.WakeAt = e.due()
	if e.Status != e.before.Status || e.Round != e.before.Round || e.EntrantCount != e.before.EntrantCount {
		e.tx.Announce(ListTopic)
	}
	if !e.WakeAt.IsZero() && !e.WakeAt.Equal(e.before.WakeAt) {
		e.tx.Announce(wakeTopic)
	}
	return updateEvent(ctx, e.tx, &e.Event)
}

// InCharge reports whether a user, who may be nil, has an arbiter's powers in an event.
func (s *Service) InCharge(ctx context.Context, user *store.User, id string) (bool, error) {
	return role.InCharge(ctx, s.db, role.Person{User: user}, role.Event{ID: id})
}

func requireInCharge(ctx context.Context, from store.Querier, user *store.User, scope role.Scope) error {
	inCharge, err := role.InCharge(ctx, from, role.Person{User: user}, scope)
	if err == nil && !inCharge {
		return ErrNotInCharge
	}
	return err
}

// entrant returns the entrant with that ID, or store.ErrNotFound.
func (e *edit) entrant(id int64) (*Entrant, error) {
	if entrant := e.Entrant(id); entrant != nil {
		return entrant, nil
	}
	return nil, store.ErrNotFound
}

// twoEntrants returns two different entrants.
func (e *edit) twoEntrants(first, second int64) (both [2]*Entrant, err error) {
	both = [2]*Entrant{e.Entrant(first), e.Entrant(second)}
	switch {
	case slices.Contains(both[:], nil):
		return both, store.ErrNotFound
	case first == second:
		return both, ErrSamePlayer
	default:
		return both, nil
	}
}

// board returns a copy of the board with that ID, or store.ErrNotFound. The
// original is shared with other snapshots.
func (e *edit) board(id int64) (*Board, error) {
	if board := e.Board(id); board != nil {
		return new(*board), nil
	}
	return nil, store.ErrNotFound
}

func (e *edit) exec(ctx context.Context, query string, args ...any) error {
	_, err := e.tx.Exec(ctx, query, args...)
	return err
}
