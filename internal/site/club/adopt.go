package club

import (
	"context"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// AdoptGames is the hook for a guest who signs in. It gives the member the
// guest's games, and moves the totals along with them.
func AdoptGames(ctx context.Context, tx *store.Tx, guest, member int64) error {
	reseated, err := tx.Reseat(ctx, guest, member)
	if err != nil {
		return err
	}
	changes := totalChanges{}
	for _, each := range reseated {
		if each.Result == xiangqi.Ongoing || each.Reason == game.ByNoShow {
			continue
		}
		key := totalKey{
			user:     guest,
			opponent: each.Opponent,
			speed:    each.Speed,
			rated:    each.Rated,
			side:     sideName(each.Opponent, each.Side),
			reason:   each.Reason,
			result:   each.Result,
		}
		changes[key]--
		key.user = member
		changes[key]++
	}
	return changes.store(ctx, tx)
}

// AdoptSeeks is the hook that gives the member the guest's seeks. It withdraws
// those that the member could not have made: a challenge to themselves or across a
// block, an offer that they have open already, and any past MaxOpenSeeks.
func (c *Club) AdoptSeeks(ctx context.Context, tx *store.Tx, guest, member int64) error {
	if err := tx.Lock(ctx, pairingLock); err != nil {
		return err
	}
	const openSeeksOf = `s.owner_id = ? AND s.status = 'open' ORDER BY s.clock_days = 0, s.created_at, s.id`
	kept, err := c.findSeeks(ctx, tx, openSeeksOf, member)
	if err != nil {
		return err
	}
	brought, err := c.findSeeks(ctx, tx, openSeeksOf, guest)
	if err != nil {
		return err
	}
	avoided, err := store.All(ctx, tx, store.Column[int64], selectAvoided, member, member)
	if err != nil {
		return err
	}
	for _, seek := range brought {
		unwelcome := seek.Target == member || slices.Contains(avoided, seek.Target)
		if unwelcome || slices.ContainsFunc(kept, seek.offersSameAs) || len(kept) >= MaxOpenSeeks {
			if err := c.deleteSeeks(ctx, tx, notify.ChallengeWithdrawn, `id = ?`, seek.ID); err != nil {
				return err
			}
			continue
		}
		// Whoever sees the offer is to see its owner's name.
		seek.Owner, kept = member, append(kept, seek)
		c.announceNewOwner(ctx, tx, seek)
	}
	_, err = tx.Exec(ctx, `UPDATE seeks SET owner_id = ? WHERE owner_id = ?`, member, guest)
	return err
}
