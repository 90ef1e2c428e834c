package club

import (
	"context"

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
		if each.Result == xiangqi.Ongoing {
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
