package puzzle

import (
	"context"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Streak counts days in a row with a solved puzzle, by the player's own calendar.
type Streak struct {
	// Current lasts until a whole day has gone by without one.
	Current, Best int
	SolvedToday   bool
}

// A run is a stretch of days in a row.
type run struct {
	days     int
	lastDay  int64
	solvedAt time.Time // of the latest solve
}

// readRuns returns a user's runs, the latest first.
func readRuns(ctx context.Context, from store.Querier, user int64) ([]run, error) {
	scan := func(row store.Scanner) (r run, err error) {
		err = row.Scan(&r.days, &r.lastDay, store.Time(&r.solvedAt))
		return r, err
	}
	// Within a run, the days and their numbers in the list rise together.
	return store.All(ctx, from, scan, `SELECT count(*), max(day), max(solved_at) FROM (
			SELECT day, solved_at, day - row_number() OVER (ORDER BY day) AS run
			FROM puzzle_days WHERE user_id = ? AND solved_at IS NOT NULL
		) AS numbered GROUP BY run ORDER BY run DESC`, user)
}

// goesOn reports whether a solve now would add to the run. A traveller can skip a
// date in less than a day, and has then missed nothing.
func (r run) goesOn(now time.Time) bool {
	return dayOf(now) <= r.lastDay+1 || now.Sub(r.solvedAt) < 24*time.Hour
}

func readStreak(ctx context.Context, from store.Querier, user int64, now time.Time) (streak Streak, err error) {
	runs, err := readRuns(ctx, from, user)
	for _, r := range runs {
		streak.Best = max(streak.Best, r.days)
	}
	if len(runs) > 0 && runs[0].goesOn(now) {
		streak.Current, streak.SolvedToday = runs[0].days, runs[0].lastDay >= dayOf(now)
	}
	return streak, err
}

// keepBothDays ends an insertion into puzzle_days that may meet a row of the same day.
const keepBothDays = ` ON CONFLICT (user_id, day) DO UPDATE SET
	daily_done = puzzle_days.daily_done OR excluded.daily_done,
	solved_at = CASE WHEN excluded.solved_at > puzzle_days.solved_at THEN excluded.solved_at
		ELSE COALESCE(puzzle_days.solved_at, excluded.solved_at) END`

// markDay notes a try that has come to its end.
func markDay(ctx context.Context, tx *store.Tx, try Try) error {
	daily, err := dailyID(ctx, tx, try.At)
	if err != nil {
		return err
	}
	today := dayOf(try.At)
	first, solvedAt := today, time.Time{}
	if try.Outcome == Solved {
		runs, err := readRuns(ctx, tx, try.User)
		if err != nil {
			return err
		}
		if solvedAt = try.At; len(runs) > 0 && runs[0].goesOn(try.At) {
			first = min(today, runs[0].lastDay+1)
		}
	}
	for day := first; day <= today; day++ {
		_, err := tx.Exec(ctx, `INSERT INTO puzzle_days (user_id, day, solved_at, daily_done) VALUES (?, ?, ?, ?)`+keepBothDays,
			try.User, day, store.Millis(solvedAt), day == today && daily == try.Puzzle)
		if err != nil {
			return err
		}
	}
	return nil
}

// mergeDays gives the member the guest's days too, which may join two runs into one.
func mergeDays(ctx context.Context, tx *store.Tx, guest, member int64) error {
	_, err := tx.Exec(ctx, `INSERT INTO puzzle_days (user_id, day, solved_at, daily_done)
		SELECT CAST(? AS BIGINT), day, solved_at, daily_done FROM puzzle_days WHERE user_id = ?`+keepBothDays, member, guest)
	return err
}
