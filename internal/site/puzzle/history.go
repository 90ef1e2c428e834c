package puzzle

import (
	"context"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/rating/glicko"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// History is what is kept of a player, with the oldest first in each list.
type History struct {
	Rating   glicko.Rating
	Attempts []Attempt
	Days     []Day
}

// Day is a date of the player's own calendar on which they solved or gave up a puzzle.
type Day struct {
	Date              time.Time // its midnight in UTC
	Solved, DailyDone bool
}

// History returns a player's whole record, for their export.
func (c *Collection) History(ctx context.Context, user int64) (h History, err error) {
	if h.Rating, err = playerRating(ctx, c.db, user); err != nil {
		return h, err
	}
	if h.Attempts, err = store.All(ctx, c.db, scanAttempt, selectAttempts+`ORDER BY id`, user); err != nil {
		return h, err
	}
	h.Days, err = store.All(ctx, c.db, scanDay,
		`SELECT day, solved_at IS NOT NULL, daily_done FROM puzzle_days WHERE user_id = ? ORDER BY day`, user)
	return h, err
}

func scanDay(row store.Scanner) (day Day, err error) {
	var since1970 int
	err = row.Scan(&since1970, &day.Solved, &day.DailyDone)
	day.Date = time.Unix(0, 0).UTC().AddDate(0, 0, since1970)
	return day, err
}
