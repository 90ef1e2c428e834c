package puzzle

import (
	"context"
	"maps"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// scheduleSet is the set of exercises that holds the dates of missed puzzles.
const scheduleSet = "puzzles"

// Missed holds the puzzles that a player is still to solve with no slip or help,
// by their IDs, each with the time from which it may be tried again.
type Missed map[string]time.Time

func readMissed(ctx context.Context, from store.Querier, user int64) (Missed, error) {
	firstTries, err := store.All(ctx, from, store.Column[string],
		`SELECT puzzle_id FROM puzzle_attempts WHERE user_id = ? AND outcome <> ?`, user, string(Solved))
	if err != nil {
		return nil, err
	}
	missed := Missed{}
	for _, id := range firstTries {
		missed[id] = time.Time{} // an earlier release kept no date
	}
	dates, err := exercise.ReadDates(ctx, from, user, scheduleSet)
	for id, schedule := range dates {
		missed[id] = schedule.Due
		if schedule.Interval > 0 { // which only a clean solve gives
			delete(missed, id)
		}
	}
	return missed, err
}

// Due returns those whose time has come.
func (m Missed) Due(now time.Time) Missed {
	due := maps.Clone(m)
	maps.DeleteFunc(due, func(_ string, from time.Time) bool { return from.After(now) })
	return due
}

// NextMissed returns the missed puzzle that has been due for longest, or store.ErrNotFound.
func (c *Collection) NextMissed(ctx context.Context, user int64, now time.Time) (Entry, error) {
	missed, err := readMissed(ctx, c.db, user)
	if err != nil {
		return Entry{}, err
	}
	var next string
	for id, from := range missed.Due(now) {
		if next == "" || from.Before(missed[next]) || from.Equal(missed[next]) && id < next {
			next = id
		}
	}
	return c.Find(ctx, next)
}

// reschedule brings a puzzle back after a slip or help, and lets it go after a clean solve.
func reschedule(ctx context.Context, tx *store.Tx, try Try, isFirst bool) error {
	isClean := try.Outcome == Solved && !try.Flawed
	if isClean && isFirst {
		return nil
	}
	return exercise.Reschedule(ctx, tx, exercise.Ref{User: try.User, Set: scheduleSet, Item: try.Puzzle}, isClean, try.At)
}
