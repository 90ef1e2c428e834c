package puzzle

import (
	"context"
	"errors"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// The ratings of a daily puzzle, which suit a player who can see two moves ahead.
const (
	easiestDaily = 950
	hardestDaily = 1300
)

// dayOf returns the date that a time has in its own zone, as days since 1970.
func dayOf(local time.Time) int64 {
	const secondsInDay = 24 * 60 * 60
	_, offset := local.Zone()
	return (local.Unix() + int64(offset)) / secondsInDay
}

// Daily returns the puzzle of the date that now has in its own time zone. The
// first request for a date stores the choice, so nothing changes it afterwards.
func (c *Collection) Daily(ctx context.Context, now time.Time) (Entry, error) {
	if err := c.catchUp(ctx); err != nil {
		return Entry{}, err
	}
	id, err := dailyID(ctx, c.db, now)
	if err == nil && id == "" {
		id, err = c.chooseDaily(ctx, now)
	}
	if err != nil {
		return Entry{}, err
	}
	return c.Find(ctx, id)
}

// IsDaily reports whether a puzzle is the one that Daily gives now.
func (c *Collection) IsDaily(ctx context.Context, id string, now time.Time) (bool, error) {
	daily, err := dailyID(ctx, c.db, now)
	return daily == id, err
}

// dailyID returns "" for a date whose puzzle has not been chosen.
func dailyID(ctx context.Context, from store.Querier, now time.Time) (id string, err error) {
	err = from.QueryRow(ctx, `SELECT puzzle_id FROM daily_puzzles WHERE day = ?`, dayOf(now)).Scan(&id)
	if errors.Is(err, store.ErrNotFound) {
		return "", nil
	}
	return id, err
}

// chooseDaily takes a puzzle that has never had its day, or else the one whose day
// is longest ago. Among those it prefers one that few have seen.
func (c *Collection) chooseDaily(ctx context.Context, now time.Time) (id string, err error) {
	err = c.db.QueryRow(ctx, `SELECT id FROM puzzles
		LEFT JOIN (SELECT puzzle_id, max(day) AS day FROM daily_puzzles GROUP BY puzzle_id) AS latest ON puzzle_id = id
		ORDER BY rating NOT BETWEEN ? AND ?, COALESCE(day, 0), attempts, random() LIMIT 1`,
		float64(easiestDaily), float64(hardestDaily)).Scan(&id)
	if err != nil {
		return "", err
	}
	// Another request may have been quicker.
	_, err = c.db.Exec(ctx, `INSERT INTO daily_puzzles (day, puzzle_id) VALUES (?, ?) ON CONFLICT (day) DO NOTHING`, dayOf(now), id)
	if err != nil {
		return "", err
	}
	return dailyID(ctx, c.db, now)
}
