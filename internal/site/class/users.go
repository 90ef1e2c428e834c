package class

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// MergeUser is the hook for a guest who signs in. The member takes the guest's place in
// each class, unless they are in it already, as a pupil or as its coach. It runs
// after the guest's games have changed hands, and before their notices do.
func (s *Service) MergeUser(ctx context.Context, tx *store.Tx, guest, member int64) error {
	joined, err := joinedBy(ctx, tx, guest)
	if err != nil {
		return err
	}
	if len(joined) > 0 {
		if err := takePlaces(ctx, tx, joined, guest, member); err != nil {
			return err
		}
	}
	// The member may be a pupil, and have got the games of a guest who was none.
	if joined, err = joinedBy(ctx, tx, member); err != nil || len(joined) == 0 {
		return err
	}
	if err := s.reviewChats(ctx, tx, member); err != nil {
		return err
	}
	return s.retractGuestsChat(ctx, tx, guest)
}

func takePlaces(ctx context.Context, tx *store.Tx, joined []Membership, guest, member int64) error {
	if err := lockClasses(ctx, tx); err != nil {
		return err
	}
	for _, class := range joined {
		tx.Announce(Topic(class.ID))
	}
	_, err := tx.Exec(ctx, `UPDATE class_pupils SET user_id = ? WHERE user_id = ?
		AND class_id NOT IN (SELECT class_id FROM class_pupils WHERE user_id = ?)
		AND class_id NOT IN (SELECT id FROM classes WHERE coach_id = ?)`, member, guest, member, member)
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `DELETE FROM class_pupils WHERE user_id = ?`, guest)
	return err
}

// EraseUser is the hook for an account that is deleted. A coach's classes end with it.
func (s *Service) EraseUser(ctx context.Context, tx *store.Tx, user int64) error {
	if err := lockClasses(ctx, tx); err != nil {
		return err
	}
	joined, err := joinedBy(ctx, tx, user)
	if err != nil {
		return err
	}
	for _, membership := range joined {
		if err := s.leave(ctx, tx, membership.Class, user); err != nil {
			return err
		}
	}
	coached, err := coachedBy(ctx, tx, user)
	if err != nil {
		return err
	}
	for _, class := range coached {
		if err := s.deleteClass(ctx, tx, class); err != nil {
			return err
		}
	}
	return nil
}
