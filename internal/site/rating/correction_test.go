package rating

import (
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestCorrectingAnOldGameRewritesOnlyWhatItStillAffects(t *testing.T) {
	ctx, db := t.Context(), storetest.Open(t, storetest.SQLite(t))
	times := make([]time.Time, 600)
	for i := range times {
		times[i] = time.Date(2020, 1, 1, i, 0, 0, 0, time.UTC)
	}
	red := rateGames(t, db, times)
	games, err := db.Games(ctx, store.GameFilter{Player: red, Before: 2, Limit: 1})
	if err != nil {
		t.Fatal(err)
	}
	first := games[0]
	first.Result = xiangqi.BlackWins

	var rewritten int
	err = db.Write(ctx, func(tx *store.Tx) error {
		if err := rateAgain(ctx, tx, first); err != nil {
			return err
		}
		return tx.QueryRow(ctx, `SELECT COUNT(*) FROM games WHERE red_rating <> 0`).Scan(&rewritten)
	})
	if err != nil || rewritten == 0 || rewritten > len(times)/2 {
		t.Errorf("rewrote %d of %d games: %v", rewritten, len(times), err)
	}
}
