package tournament

import (
	"context"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
)

// EntrantChange holds what is to change. An entrant may change the last three alone.
type EntrantChange struct {
	Name      *string
	Rating    *int
	CheckedIn *bool
	ByPhone   *bool
	Withdrawn *bool
}

// ChangeEntrant carries out a change for an arbiter or for the entrant.
func (s *Service) ChangeEntrant(ctx context.Context, by *store.User, id string, entrantID int64, change EntrantChange) error {
	return s.forEntrant(ctx, by, id, entrantID, func(e *edit, entrant *Entrant, inCharge bool) error {
		if inCharge {
			return e.changeEntrant(ctx, entrant, change, ByArbiter)
		}
		if change.Name != nil || change.Rating != nil {
			return ErrNotInCharge
		}
		return e.changeEntrant(ctx, entrant, change, ByChoice)
	})
}

// forEntrant is change for a request that an arbiter or the entrant may make.
func (s *Service) forEntrant(ctx context.Context, by *store.User, id string, entrantID int64,
	work func(e *edit, entrant *Entrant, inCharge bool) error) error {
	inCharge, err := s.InCharge(ctx, by, id)
	if err != nil {
		return err
	}
	return s.change(ctx, id, func(e *edit) error {
		entrant, err := e.entrant(entrantID)
		if err != nil {
			return err
		}
		if !inCharge && e.EntrantOf(by) != entrant {
			return ErrNotInCharge
		}
		return work(e, entrant, inCharge)
	})
}

// changeEntrant takes as who the kind of withdrawal that the requester would cause.
func (e *edit) changeEntrant(ctx context.Context, entrant *Entrant, change EntrantChange, who Withdrawal) error {
	if who != ByArbiter && e.Status == Finished {
		return ErrFinished
	}
	if who != ByArbiter && entrant.Withdrawal == ByArbiter {
		return ErrRemoved
	}
	if change.Name != nil {
		if err := e.rename(ctx, entrant, *change.Name); err != nil {
			return err
		}
	}
	if change.Rating != nil && *change.Rating != entrant.Rating {
		if *change.Rating < 0 || *change.Rating > MaxRating {
			return ErrBadRating
		}
		entrant.Rating = *change.Rating
		if e.Round == 0 {
			entrant.storedNumber = 0 // to be seeded afresh
		}
	}
	if change.CheckedIn != nil {
		entrant.CheckedIn = *change.CheckedIn
	}
	if change.ByPhone != nil {
		entrant.ByPhone = *change.ByPhone
	}
	if change.Withdrawn != nil {
		entrant.Withdrawal = ""
		if *change.Withdrawn {
			entrant.Withdrawal = who
		}
	}
	if err := updateEntrant(ctx, e.tx, entrant); err != nil {
		return err
	}
	if active := e.admits(entrant); active != entrant.Active {
		return e.followPresence(ctx, entrant, active)
	}
	return nil
}

// followPresence does what follows when an entrant arrives or leaves. A board
// that has started stays, for its game or its arbiter to decide.
func (e *edit) followPresence(ctx context.Context, entrant *Entrant, arrived bool) error {
	firstTime := entrant.Number == 0
	switch {
	case arrived && firstTime && e.Format == RoundRobin && e.Round > 0 && !e.hasRestPlace():
		return ErrEntryClosed
	case arrived && firstTime:
		return e.giveLateByes(ctx, entrant)
	case arrived:
		return nil
	}
	err := e.exec(ctx, `DELETE FROM tournament_byes WHERE tournament_id = ? AND entrant_id = ? AND round > ?`,
		e.ID, entrant.ID, e.StartedRounds())
	switch {
	case err != nil:
		return err
	case e.Format == Swiss && e.Draft:
		return e.standAside(ctx, entrant, e.Round)
	case e.Format == Ladder:
		return e.dropChallenges(ctx, entrant)
	default:
		return nil
	}
}

func (e *edit) rename(ctx context.Context, entrant *Entrant, typed string) error {
	name, ok := tidyName(typed)
	switch {
	case !ok:
		return ErrBadName
	case nameKey(name) != nameKey(entrant.Name) && e.nameKeys()[nameKey(name)]:
		return ErrNameTaken
	}
	entrant.Name = name
	if entrant.StandIn {
		return e.tx.RelabelStandIn(ctx, entrant.User, name)
	}
	return nil
}

// RemoveEntrant deletes an entry that has never been paired, for an arbiter or
// for the entrant. Anybody else can only be withdrawn.
func (s *Service) RemoveEntrant(ctx context.Context, by *store.User, id string, entrantID int64) error {
	return s.forEntrant(ctx, by, id, entrantID, func(e *edit, entrant *Entrant, inCharge bool) error {
		if !inCharge && entrant.Withdrawal == ByArbiter {
			return ErrRemoved
		}
		return e.remove(ctx, entrant)
	})
}

// Removable reports whether the event would be no different without the entrant.
func (s *Snapshot) Removable(entrant *Entrant) bool {
	if s.Format == RoundRobin && s.Round > 0 && entrant.storedNumber > 0 {
		return false // the others' numbers would shift
	}
	hadPairingBye := slices.ContainsFunc(s.Byes, func(bye Bye) bool {
		return bye.Entrant == entrant.ID && bye.Round <= s.StartedRounds() && bye.Outcome == crosstable.PairingBye
	})
	return !hadPairingBye && len(s.BoardsOf(entrant.ID)) == 0
}

func (e *edit) remove(ctx context.Context, entrant *Entrant) error {
	if !e.Removable(entrant) {
		return ErrHasBoards
	}
	for _, query := range []string{
		`DELETE FROM tournament_byes WHERE tournament_id = ? AND entrant_id = ?`,
		`DELETE FROM tournament_avoids WHERE tournament_id = ? AND ? IN (first_id, second_id)`,
		`DELETE FROM tournament_entrants WHERE tournament_id = ? AND id = ?`,
	} {
		if err := e.exec(ctx, query, e.ID, entrant.ID); err != nil {
			return err
		}
	}
	e.EntrantCount--
	return forgetStandIn(ctx, e.tx, entrant)
}

// forgetStandIn takes the name from the user of an entry that is being deleted.
func forgetStandIn(ctx context.Context, tx *store.Tx, entrant *Entrant) error {
	if !entrant.StandIn {
		return nil
	}
	return tx.RelabelStandIn(ctx, entrant.User, "")
}
