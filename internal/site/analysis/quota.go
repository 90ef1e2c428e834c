package analysis

import (
	"context"
	"fmt"
	"strconv"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Quota is how many bytes one user's analyses may have together.
const Quota = 64 << 20

// ErrOverQuota refuses a save that would pass Quota.
var ErrOverQuota = fmt.Errorf("more than %d bytes of saved analyses", Quota)

// lockOwner keeps the user's other saves waiting.
func lockOwner(ctx context.Context, tx *store.Tx, owner int64) error {
	return tx.Lock(ctx, "analyses:"+strconv.FormatInt(owner, 10))
}

// requireRoom checks the quota before an analysis, which may be new, is stored with
// that size. Signing in can take a user over the quota, so what does not grow is
// never refused.
func requireRoom(ctx context.Context, tx *store.Tx, owner int64, id string, size int) error {
	if err := lockOwner(ctx, tx, owner); err != nil {
		return err
	}
	var used, before int
	err := tx.QueryRow(ctx, `SELECT COALESCE(SUM(octet_length(tree)), 0), COALESCE(SUM(octet_length(tree)) FILTER (WHERE id = ?), 0)
		FROM analyses WHERE owner_id = ?`, id, owner).Scan(&used, &before)
	if err == nil && size > before && used-before+size > Quota {
		return ErrOverQuota
	}
	return err
}

// Size returns how many bytes an analysis has, without loading it, or store.ErrNotFound.
func (s SavedAnalyses) Size(ctx context.Context, id string) (size int64, err error) {
	err = s.DB.QueryRow(ctx, `SELECT octet_length(tree) FROM analyses WHERE id = ?`, id).Scan(&size)
	return size, err
}
