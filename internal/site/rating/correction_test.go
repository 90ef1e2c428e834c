package rating

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/rating/glicko"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func timesApart(count int, gap time.Duration) []time.Time {
	times := make([]time.Time, count)
	for i := range times {
		times[i] = time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(i) * gap)
	}
	return times
}

func correctFirstGame(t *testing.T, db *store.DB, player int64, result xiangqi.Result) {
	t.Helper()
	games, err := db.Games(t.Context(), store.GameFilter{Player: player, Before: 2, Limit: 1})
	must.Succeed(t, err)
	games[0].Result = result
	must.Succeed(t, db.Write(t.Context(), func(tx *store.Tx) error { return rateAgain(t.Context(), tx, games[0]) }))
}

// redsGame is what one game shows of Red's rating. Since rateGames stores no
// seats, ratingAtStart is zero unless a correction has rewritten the game.
type redsGame struct {
	ratingAtStart int
	ratingAfter   glicko.Rating
}

func redsGames(t *testing.T, db *store.DB, red int64) []redsGame {
	t.Helper()
	scan := func(row store.Scanner) (g redsGame, err error) {
		err = row.Scan(&g.ratingAtStart, &g.ratingAfter.Value, &g.ratingAfter.Deviation)
		return g, err
	}
	games, err := store.All(t.Context(), db, scan, `SELECT g.red_rating, s.rating, s.deviation
		FROM rating_steps s JOIN games g ON g.id = s.game_id WHERE s.user_id = ? ORDER BY s.id`, red)
	must.Succeed(t, err)
	return games
}

func TestCorrectingAnOldGameRewritesOnlyWhatItStillAffects(t *testing.T) {
	db := storetest.Open(t, storetest.SQLite(t))
	red := rateGames(t, db, timesApart(600, time.Hour))
	before := redsGames(t, db, red)
	correctFirstGame(t, db, red, xiangqi.BlackWins)
	after := redsGames(t, db, red)

	rewritten := 0
	for i := 1; i < len(after); i++ {
		if after[i].ratingAtStart != 0 {
			rewritten++
		}
		brought := after[i-1].ratingAfter
		if differs(brought, before[i-1].ratingAfter) && after[i].ratingAtStart != int(math.Round(brought.Value)) {
			t.Errorf("Red now brings %.2f to game %d, which shows %d", brought.Value, i+1, after[i].ratingAtStart)
		}
	}
	if rewritten == 0 || rewritten > len(after)/2 {
		t.Errorf("rewrote %d of %d games", rewritten, len(after))
	}
}

func TestUndoingACorrectionRestoresACareerWithLongBreaks(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		red := rateGames(t, db, timesApart(6, 100*idlePeriod))
		history := func() []RatingPoint {
			points, err := History(t.Context(), db, red, game.Correspondence)
			must.Succeed(t, err)
			return points
		}
		original := history()
		correctFirstGame(t, db, red, xiangqi.BlackWins)
		if slices.Equal(history(), original) {
			t.Fatal("the correction changed nothing")
		}
		correctFirstGame(t, db, red, xiangqi.RedWins)
		if restored := history(); !slices.Equal(restored, original) {
			t.Errorf("got %+v, want %+v", restored, original)
		}
	})
}

// A void game that counts again ended before games that are already rated.
func TestAGameThatIsRatedLateJoinsTheEndOfTheHistory(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		times := timesApart(2, 100*idlePeriod)
		earlier, later := times[0], times[1]
		red := rateGames(t, db, []time.Time{later, earlier})
		points, err := History(t.Context(), db, red, game.Correspondence)
		if err != nil || len(points) != 2 || !points[1].At.Equal(later) {
			t.Errorf("got %+v and %v, want both games at %v", points, err, later)
		}
	})
}
