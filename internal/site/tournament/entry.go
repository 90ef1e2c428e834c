package tournament

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/rating"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Newcomer is somebody whom an arbiter enters.
type Newcomer struct {
	Name   string // may be empty for a member
	Rating int    // 0 takes a member's from the site
	Member int64  // 0 for somebody with no account
}

// NewcomerError says which of a list of newcomers was refused.
type NewcomerError struct {
	Index int
	Err   error
}

func (e *NewcomerError) Error() string { return fmt.Sprintf("entrant %d: %v", e.Index+1, e.Err) }

func (e *NewcomerError) Unwrap() error { return e.Err }

// AddEntrants enters all of the newcomers or none. It passes over those whose name
// or account is there already, so it is safe to repeat, and returns their indexes.
func (s *Service) AddEntrants(ctx context.Context, by *store.User, id string, newcomers []Newcomer) (repeated []int, err error) {
	err = s.manage(ctx, by, id, func(e *edit) error {
		repeated = nil
		names := e.nameKeys()
		for i, newcomer := range newcomers {
			entrant, err := e.describe(ctx, newcomer)
			if err != nil {
				return &NewcomerError{i, err}
			}
			if names[nameKey(entrant.Name)] || e.byUser[entrant.User] != nil {
				repeated = append(repeated, i)
				continue
			}
			names[nameKey(entrant.Name)] = true
			if err := e.enter(ctx, entrant); err != nil {
				return err
			}
		}
		return nil
	})
	return repeated, err
}

// Join enters the user, or brings them back after a withdrawal. A guest gives the
// name to be shown, and a member may. It returns the entrant's ID.
func (s *Service) Join(ctx context.Context, user *store.User, id, name string) (entered int64, err error) {
	err = s.change(ctx, id, func(e *edit) error {
		if entrant := e.EntrantOf(user); entrant != nil {
			entered = entrant.ID
			return e.changeEntrant(ctx, entrant, EntrantChange{Withdrawn: new(false)}, ByChoice)
		}
		if !e.OpenEntry {
			return ErrEntryClosed
		}
		newcomer := Newcomer{Name: name}
		if !user.Guest() {
			newcomer.Member = user.ID
		}
		entrant, err := e.describe(ctx, newcomer)
		if err != nil {
			return err
		}
		if e.nameKeys()[nameKey(entrant.Name)] {
			return ErrNameTaken
		}
		entrant.User, entrant.StandIn = user.ID, false
		err = e.enter(ctx, entrant)
		entered = entrant.ID
		return err
	})
	return entered, err
}

func (s *Snapshot) nameKeys() map[string]bool {
	keys := make(map[string]bool, len(s.Entrants))
	for _, entrant := range s.Entrants {
		keys[nameKey(entrant.Name)] = true
	}
	return keys
}

// describe checks a newcomer and fills in what the site knows of a member.
func (e *edit) describe(ctx context.Context, newcomer Newcomer) (*Entrant, error) {
	if newcomer.Member != 0 {
		member, err := findMember(ctx, e.tx, newcomer.Member)
		if err != nil {
			return nil, err
		}
		value, err := rating.Value(ctx, e.tx, member.ID, e.speed())
		if err != nil {
			return nil, err
		}
		newcomer.Name = cmp.Or(newcomer.Name, member.Name)
		newcomer.Rating = cmp.Or(newcomer.Rating, max(int(math.Round(value)), 0))
	}
	name, ok := tidyName(newcomer.Name)
	switch {
	case !ok:
		return nil, ErrBadName
	case newcomer.Rating < 0 || newcomer.Rating > MaxRating:
		return nil, ErrBadRating
	}
	return &Entrant{Name: name, Rating: newcomer.Rating, User: newcomer.Member, StandIn: newcomer.Member == 0}, nil
}

// speed returns the kind of rating by which the event seeds its members.
func (e *Event) speed() game.Speed {
	if e.Venue == Online {
		return e.Time.Speed()
	}
	return game.OnRealBoard
}

func (e *edit) enter(ctx context.Context, entrant *Entrant) (err error) {
	switch {
	case e.Status == Finished:
		return ErrFinished
	case e.EntrantCount >= e.Format.MaxEntrants():
		return ErrFull
	case e.Format == RoundRobin && e.Round > 0 && !e.hasRestPlace():
		return ErrEntryClosed
	}
	if entrant.StandIn {
		if entrant.User, err = e.tx.CreateStandIn(ctx, entrant.Name, e.now); err != nil {
			return err
		}
	}
	// Whoever is entered during play has plainly arrived.
	entrant.CheckedIn = e.Status == Running
	if err := insertEntrant(ctx, e.tx, e.ID, entrant); err != nil {
		return err
	}
	e.EntrantCount++
	e.byUser[entrant.User] = entrant
	if e.Format == RoundRobin && e.Round > 0 {
		return e.refresh(ctx) // the one place is taken
	}
	return e.giveLateByes(ctx, entrant)
}

// hasRestPlace reports whether a round robin has an odd number of players, so
// that a latecomer can meet whoever would have rested.
func (s *Snapshot) hasRestPlace() bool { return len(s.seeded())%2 == 1 }
