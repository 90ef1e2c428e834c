package puzzle

import (
	"context"
	"time"
)

// Agenda is what a player has to do today.
type Agenda struct {
	DailyDone bool // today's puzzle has been solved or given up
	Streak    Streak
	Missed    Missed
}

// Agenda takes the time in the player's own zone. It loads no puzzle and stores
// nothing, so any page can afford it. The user may be 0.
func (c *Collection) Agenda(ctx context.Context, user int64, now time.Time) (a Agenda, err error) {
	if user == 0 {
		return a, nil
	}
	err = c.db.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM puzzle_days WHERE user_id = ? AND day = ? AND daily_done)`,
		user, dayOf(now)).Scan(&a.DailyDone)
	if err != nil {
		return a, err
	}
	if a.Streak, err = readStreak(ctx, c.db, user, now); err != nil {
		return a, err
	}
	a.Missed, err = readMissed(ctx, c.db, user)
	return a, err
}
