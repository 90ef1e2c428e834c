package tournament

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
)

// withdrawNoShow keeps the others from waiting for the same player again, except in
// a round robin, whose games are fixed.
func withdrawNoShow(ctx context.Context, tx *store.Tx, entrant int64) error {
	_, err := tx.Exec(ctx, `UPDATE tournament_entrants SET withdrawal = ? WHERE id = ? AND withdrawal = ''
		AND (SELECT format FROM tournaments WHERE id = tournament_id) <> ?`, string(ByNoShow), entrant, string(RoundRobin))
	return err
}

// excuseNoShow undoes withdrawNoShow for a player whose forfeit the board's next
// result takes back.
func excuseNoShow(ctx context.Context, tx *store.Tx, board *Board, next Result) error {
	for _, side := range game.Sides {
		if board.Result.For(side) != crosstable.ForfeitLoss || next.For(side) == crosstable.ForfeitLoss {
			continue
		}
		_, err := tx.Exec(ctx, `UPDATE tournament_entrants SET withdrawal = '' WHERE id = ? AND withdrawal = ?`,
			board.Players[side], string(ByNoShow))
		if err != nil {
			return err
		}
	}
	return nil
}
