package tournament

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// MergeUser is the hook for a guest who signs in. The member takes over the
// guest's entries. Where both have entered, an entry that has not been paired
// gives way, and if both have been paired, the guest's is withdrawn.
func (s *Service) MergeUser(ctx context.Context, tx *store.Tx, guest, member int64) error {
	return s.eachEntry(ctx, tx, guest, func(e *edit, entrant *Entrant) error {
		if own := e.byUser[member]; own != nil {
			if e.removable(entrant) || !e.removable(own) || own.Withdrawal == ByArbiter {
				return e.retire(ctx, entrant)
			}
			if err := e.remove(ctx, own); err != nil {
				return err
			}
		}
		entrant.User = member
		return updateEntrant(ctx, tx, entrant)
	})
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
	events, err := store.All(ctx, tx, store.Column[string],
		`DELETE FROM tournament_arbiters WHERE user_id = ? RETURNING tournament_id`, user)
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
	if e.removable(entrant) {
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
