package rating

import (
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/play"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// rateGames gives two new users a rated game at each of the times, which Red
// and Black win in turn. It returns Red.
func rateGames(t *testing.T, db *store.DB, times []time.Time) (red int64) {
	t.Helper()
	ctx, games, terms := t.Context(), play.New(db, play.Options{}), game.Standard()
	terms.MakeRated()
	terms.Time.Days = 1
	err := db.Write(ctx, func(tx *store.Tx) error {
		var state game.State
		state.Terms = terms
		for _, side := range game.Sides {
			user, err := tx.CreateUser(ctx, times[0])
			if err != nil {
				return err
			}
			state.Seats[side].User = user.ID
		}
		red = state.Seats[xiangqi.Red].User
		for i, at := range times {
			id, err := games.Pair(ctx, tx, terms, red, state.Seats[xiangqi.Black].User)
			if err != nil {
				return err
			}
			state.ID, state.EndedAt, state.Result = id, at, []xiangqi.Result{xiangqi.RedWins, xiangqi.BlackWins}[i%2]
			if err := rateFirstTime(ctx, tx, &state); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return red
}

func TestALongHistoryIsThinnedAndShowsALongBreak(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		times := make([]time.Time, maxHistoryPoints+2)
		for i := range times {
			times[i] = time.Date(2020, 1, 1, 0, i, 0, 0, time.UTC)
		}
		comeback := time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)
		times[len(times)-1] = comeback

		points, err := History(t.Context(), db, rateGames(t, db, times), game.Correspondence)
		if err != nil || len(points) != len(times)/2 {
			t.Fatalf("got %d points for %d games: %v", len(points), len(times), err)
		}
		settled, last := points[len(points)-2], points[len(points)-1]
		if !last.At.Equal(comeback) || settled.Deviation > 65 || last.Deviation <= provisionalDeviation {
			t.Errorf("five years off should unsettle the rating, but it went from %+v to %+v", settled, last)
		}
	})
}
