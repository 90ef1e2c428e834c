package class

import (
	"context"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// RequireRoom refuses so many new pupils if the class cannot take them. With HoldsCard and
// Welcome, it makes a Coach a club.Sponsor of sign-in cards.
func (c *Coach) RequireRoom(ctx context.Context, from store.Querier, pupils int) error {
	class, err := findClass(ctx, from, c.ID)
	if err == nil && class.Pupils+pupils > MaxPupils {
		return ErrFull
	}
	return err
}

// HoldsCard reports whether the member is a pupil whose account the coach made, and who
// has had no other password since.
func (c *Coach) HoldsCard(ctx context.Context, from store.Querier, member int64) (holds bool, err error) {
	err = from.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM class_pupils WHERE class_id = ? AND user_id = ? AND carded)`,
		c.ID, member).Scan(&holds)
	return holds, err
}

// Welcome makes the holders of new cards pupils, if they are not yet.
func (c *Coach) Welcome(ctx context.Context, tx *store.Tx, members []int64) error {
	if err := lockClasses(ctx, tx); err != nil {
		return err
	}
	pupils, err := usersIn(ctx, tx, c.ID)
	if err != nil {
		return err
	}
	newcomers := slices.DeleteFunc(slices.Clone(members), func(member int64) bool { return slices.Contains(pupils, member) })
	if err := c.RequireRoom(ctx, tx, len(newcomers)); err != nil {
		return err
	}
	for _, member := range newcomers {
		if err := c.service.enrol(ctx, tx, c.Class, member, ""); err != nil {
			return err
		}
	}
	among, list := store.In(c.service.DB, "user_id", members)
	_, err = tx.Exec(ctx, `UPDATE class_pupils SET carded = TRUE WHERE class_id = ? AND `+among, c.ID, list)
	return err
}

// EndCard is the hook for a new password. From then on the account is the pupil's
// alone, unless it was the coach who gave them a new card.
func EndCard(ctx context.Context, tx *store.Tx, user int64) error {
	_, err := tx.Exec(ctx, `UPDATE class_pupils SET carded = FALSE WHERE user_id = ? AND carded`, user)
	return err
}
