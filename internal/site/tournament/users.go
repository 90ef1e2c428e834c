package tournament

import (
	"context"
	"errors"
	"fmt"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Tie says which member an entrant with no account is. The member gets the
// entrant's games, so it cannot be undone. An unpaired entry that the member has
// made meanwhile gives way.
func (s *Service) Tie(ctx context.Context, by *store.User, id string, entrantID, memberID int64) error {
	return s.manage(ctx, by, id, func(e *edit) error {
		entrant, err := e.entrant(entrantID)
		switch {
		case err != nil:
			return err
		case entrant.User == memberID:
			return nil
		case !entrant.StandIn:
			return ErrHasAccount
		}
		member, err := findMember(ctx, e.tx, memberID)
		if err != nil {
			return err
		}
		if own := e.EntrantOf(member); own != nil {
			if !e.Removable(own) {
				return ErrAlreadyEntered
			}
			if err := e.giveWay(ctx, own, entrant); err != nil {
				return err
			}
		}
		if err := e.recordImported(ctx, entrant); err != nil {
			return err
		}
		standIn := entrant.User
		if err := e.assign(ctx, entrant, member.ID); err != nil {
			return err
		}
		return e.tx.MergeUser(ctx, standIn, member.ID)
	})
}

// MergeUser is the hook for a guest who signs in. The member takes over the
// guest's entries. Where both have entered, an entry that has not been paired
// gives way, and if both have been paired, the guest's is withdrawn.
func (s *Service) MergeUser(ctx context.Context, tx *store.Tx, guest, member int64) error {
	return s.eachEntry(ctx, tx, guest, func(e *edit, entrant *Entrant) error {
		kept, dropped := entrant, e.byUser[member]
		switch {
		case dropped == nil:
			return e.assign(ctx, kept, member)
		case e.Removable(entrant):
			kept, dropped = dropped, kept
		case !e.Removable(dropped) || dropped.Withdrawal == ByArbiter:
			return e.retire(ctx, entrant)
		}
		if err := e.giveWay(ctx, dropped, kept); err != nil {
			return err
		}
		return e.assign(ctx, kept, member)
	})
}

// giveWay removes one of a person's two entries. What they said there of their
// presence goes to the other, which the caller must store.
func (e *edit) giveWay(ctx context.Context, dropped, kept *Entrant) error {
	kept.CheckedIn = kept.CheckedIn || dropped.CheckedIn
	kept.ByPhone = kept.ByPhone || dropped.ByPhone
	return e.remove(ctx, dropped)
}

// assign stores an entry as a member's, which may be what lets it be paired.
func (e *edit) assign(ctx context.Context, entrant *Entrant, member int64) error {
	entrant.User, entrant.StandIn = member, false
	if err := updateEntrant(ctx, e.tx, entrant); err != nil {
		return err
	}
	if entrant.Number == 0 && e.admits(entrant) {
		return e.giveLateByes(ctx, entrant)
	}
	return nil
}

// UpdateUser is the hook for a user who registers, or whose ban begins or ends.
// Snapshots hold those facts, so each of the user's events needs a new version.
func (s *Service) UpdateUser(ctx context.Context, tx *store.Tx, user int64) error {
	return s.eachEntry(ctx, tx, user, func(e *edit, entrant *Entrant) error {
		if entrant.Gone && e.Status != Finished {
			return e.followPresence(ctx, entrant, false)
		}
		return nil
	})
}

// RenameUser is the hook for a member who has been renamed. An entry under the former
// name follows, and one under any other name stays as it is.
func (s *Service) RenameUser(ctx context.Context, tx *store.Tx, user int64, former string) error {
	err := s.eachEntry(ctx, tx, user, func(e *edit, entrant *Entrant) error {
		if nameKey(entrant.Name) != nameKey(former) {
			return nil
		}
		// Somebody without an account may have entered under the new name.
		err := e.rename(ctx, entrant, entrant.Member)
		for number := 2; errors.Is(err, ErrNameTaken); number++ {
			err = e.rename(ctx, entrant, fmt.Sprint(entrant.Member, " ", number))
		}
		if err != nil {
			return err
		}
		return updateEntrant(ctx, e.tx, entrant)
	})
	if err != nil {
		return err
	}
	return lockEvents(ctx, tx, `SELECT tournament_id FROM tournament_arbiters WHERE user_id = ? ORDER BY tournament_id`, user)
}

// EraseUser is the hook for a user who closes their account. Their results stay,
// under no name, because they are the opponents' too.
func (s *Service) EraseUser(ctx context.Context, tx *store.Tx, user int64) error {
	err := s.eachEntry(ctx, tx, user, func(e *edit, entrant *Entrant) error {
		entrant.Name = ""
		return e.retire(ctx, entrant)
	})
	if err != nil {
		return err
	}
	return lockEvents(ctx, tx, `DELETE FROM tournament_arbiters WHERE user_id = ? RETURNING tournament_id`, user)
}

// lockEvents gives a new version to each event whose ID the query returns.
func lockEvents(ctx context.Context, tx *store.Tx, query string, args ...any) error {
	events, err := store.All(ctx, tx, store.Column[string], query, args...)
	if err != nil {
		return err
	}
	for _, id := range events {
		if _, err := lockEvent(ctx, tx, id); err != nil {
			return err
		}
	}
	return nil
}

// retire takes out an entrant whom nobody can be again.
func (e *edit) retire(ctx context.Context, entrant *Entrant) error {
	if e.Removable(entrant) {
		return e.remove(ctx, entrant)
	}
	if e.Status == Finished {
		return updateEntrant(ctx, e.tx, entrant)
	}
	return e.changeEntrant(ctx, entrant, EntrantChange{Withdrawn: new(true)}, ByArbiter)
}

func (s *Service) eachEntry(ctx context.Context, tx *store.Tx, user int64, work func(*edit, *Entrant) error) error {
	events, err := store.All(ctx, tx, store.Column[string],
		`SELECT tournament_id FROM tournament_entrants WHERE user_id = ? ORDER BY tournament_id`, user)
	if err != nil {
		return err
	}
	for _, id := range events {
		err := s.changeIn(ctx, tx, id, func(e *edit) error {
			if entrant := e.byUser[user]; entrant != nil {
				return work(e, entrant)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
