package review

import (
	"context"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// DropOutdated is the hook for a finished game that changes. If its moves were
// corrected, its reviews are deleted, and the next request makes a new one.
func DropOutdated(ctx context.Context, tx *store.Tx, before, after *game.State) error {
	if !before.Over() || slices.Equal(before.Moves, after.Moves) {
		return nil
	}
	if err := tx.Lock(ctx, requestsLock); err != nil {
		return err
	}
	ids, err := store.All(ctx, tx, store.Column[string], `SELECT id FROM reviews WHERE game_id = ?`, after.ID)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if err := drop(ctx, tx, id); err != nil {
			return err
		}
	}
	return nil
}

func drop(ctx context.Context, tx *store.Tx, id string) error {
	if err := jobs.Drop(ctx, tx, jobKindOf(id), id); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, `DELETE FROM review_requests WHERE review_id = ?`, id); err != nil {
		return err
	}
	tx.Announce(Topic(id))
	_, err := tx.Exec(ctx, `DELETE FROM reviews WHERE id = ?`, id)
	return err
}

// requireMoves returns store.ErrConflict if a site game's moves have been
// corrected since they were read. The caller holds requestsLock.
func requireMoves(ctx context.Context, tx *store.Tx, siteGame string, moves []xiangqi.Move) error {
	state, err := store.FindGame(ctx, tx, siteGame)
	if err == nil && !slices.Equal(state.Moves, moves) {
		return store.ErrConflict
	}
	return err
}
