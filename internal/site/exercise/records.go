package exercise

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// record is a row of exercise_progress.
type record struct {
	Ref
	Progress
	attempt Attempt
	version int64 // 0 for one that is not stored
}

const selectRecords = `SELECT user_id, set_id, item_id, version, tries, solved_on_try, solved_at, helped,
	solves, clean_solves, tried_at, due_at, interval_ms, wrong_moves, attempt FROM exercise_progress `

func scanRecord(row store.Scanner) (r record, err error) {
	var wrong, attempt string
	err = row.Scan(&r.User, &r.Set, &r.Item, &r.version, &r.Tries, &r.SolvedOnTry, store.Time(&r.SolvedAt), &r.Helped,
		&r.Solves, &r.CleanSolves, store.Time(&r.TriedAt), store.Time(&r.Due), store.Duration(&r.Interval), &wrong, &attempt)
	if err != nil {
		return r, err
	}
	return r, errors.Join(json.Unmarshal([]byte(wrong), &r.Wrong), json.Unmarshal([]byte(attempt), &r.attempt))
}

// findRecord returns an empty record for an item that was never tried.
func findRecord(ctx context.Context, from store.Querier, ref Ref) (record, error) {
	const query = selectRecords + `WHERE user_id = ? AND set_id = ? AND item_id = ?`
	r, err := scanRecord(from.QueryRow(ctx, query, ref.User, ref.Set, ref.Item))
	if errors.Is(err, store.ErrNotFound) {
		return record{Ref: ref}, nil
	}
	return r, err
}

// save stores the record's next version, unless somebody else has done so.
func (r record) save(ctx context.Context, tx *store.Tx) (saved bool, err error) {
	wrong, err := json.Marshal(append([]WrongMove{}, r.Wrong...))
	if err != nil {
		return false, err
	}
	attempt, err := json.Marshal(r.attempt)
	if err != nil {
		return false, err
	}
	changed, err := tx.Exec(ctx, `INSERT INTO exercise_progress (user_id, set_id, item_id, version, tries,
			solved_on_try, solved_at, helped, solves, clean_solves, tried_at, due_at, interval_ms, wrong_moves, attempt)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT (user_id, set_id, item_id) DO UPDATE SET version = excluded.version, tries = excluded.tries,
			solved_on_try = excluded.solved_on_try, solved_at = excluded.solved_at, helped = excluded.helped,
			solves = excluded.solves, clean_solves = excluded.clean_solves, tried_at = excluded.tried_at,
			due_at = excluded.due_at, interval_ms = excluded.interval_ms, wrong_moves = excluded.wrong_moves,
			attempt = excluded.attempt
		WHERE exercise_progress.version = excluded.version - 1`,
		r.User, r.Set, r.Item, r.version+1, r.Tries,
		r.SolvedOnTry, store.Millis(r.SolvedAt), r.Helped, r.Solves, r.CleanSolves, store.Millis(r.TriedAt),
		store.Millis(r.Due), r.Interval.Milliseconds(), string(wrong), string(attempt))
	return changed > 0, err
}

// ReadProgress returns a user's progress in a set by item, in one query.
func ReadProgress(ctx context.Context, from store.Querier, user int64, set string) (map[string]Progress, error) {
	progress, err := ReadSets(ctx, from, user, set)
	return progress[set], err
}

// ReadSets is ReadProgress for one set or a few, by set and still in one query.
func ReadSets(ctx context.Context, from store.Querier, user int64, sets ...string) (map[string]map[string]Progress, error) {
	progress, args := map[string]map[string]Progress{}, []any{user}
	for _, set := range sets {
		progress[set], args = map[string]Progress{}, append(args, set)
	}
	query := selectRecords + `WHERE user_id = ? AND set_id IN (?` + strings.Repeat(", ?", len(sets)-1) + `)`
	records, err := store.All(ctx, from, scanRecord, query, args...)
	for _, r := range records {
		progress[r.Set][r.Item] = r.Progress
	}
	return progress, err
}

// ItemProgress is a user's progress at an item of any set.
type ItemProgress struct {
	Ref
	Progress
}

// ReadAll returns all of a user's progress, ordered by set and item.
func ReadAll(ctx context.Context, from store.Querier, user int64) ([]ItemProgress, error) {
	scan := func(row store.Scanner) (ItemProgress, error) {
		r, err := scanRecord(row)
		return ItemProgress{r.Ref, r.Progress}, err
	}
	return store.All(ctx, from, scan, selectRecords+`WHERE user_id = ? ORDER BY set_id, item_id`, user)
}

// LatestSets lists those of a source's sets that a user has worked on, the latest first.
func LatestSets(ctx context.Context, from store.Querier, user int64, source string, limit int) ([]string, error) {
	return store.All(ctx, from, store.Column[string], `SELECT set_id FROM exercise_progress
		WHERE user_id = ? AND set_id LIKE ? GROUP BY set_id ORDER BY MAX(tried_at) DESC, set_id LIMIT ?`, user, source+".%", limit)
}

// MarkSolved records a solve that happened elsewhere, unless the item has one.
func MarkSolved(ctx context.Context, tx *store.Tx, ref Ref, now time.Time) error {
	return amend(ctx, tx, ref, func(r *record) bool {
		if r.Solved() {
			return false
		}
		r.Progress = r.followedBy(Progress{Tries: 1, SolvedOnTry: 1, SolvedAt: now, Solves: 1, TriedAt: now})
		return true
	})
}

// amend stores what change makes of a record, if it reports a change. It tries
// again if a command gets in between.
func amend(ctx context.Context, tx *store.Tx, ref Ref, change func(*record) bool) error {
	for {
		r, err := findRecord(ctx, tx, ref)
		if err != nil || !change(&r) {
			return err
		}
		if saved, err := r.save(ctx, tx); saved || err != nil {
			return err
		}
	}
}

// ForgetSet deletes a user's progress in a whole set.
func ForgetSet(ctx context.Context, tx *store.Tx, user int64, set string) error {
	_, err := tx.Exec(ctx, `DELETE FROM exercise_progress WHERE user_id = ? AND set_id = ?`, user, set)
	return err
}

// DropItem deletes everybody's progress at an item that is itself deleted.
func DropItem(ctx context.Context, tx *store.Tx, set, item string) error {
	_, err := tx.Exec(ctx, `DELETE FROM exercise_progress WHERE set_id = ? AND item_id = ?`, set, item)
	return err
}

// DropSet is DropItem for a whole set.
func DropSet(ctx context.Context, tx *store.Tx, set string) error {
	_, err := tx.Exec(ctx, `DELETE FROM exercise_progress WHERE set_id = ?`, set)
	return err
}

// MergeUser is the hook for a guest who signs in. Where both have tried an item,
// their tries are added up, and the later one's attempt and schedule go on.
func MergeUser(ctx context.Context, tx *store.Tx, guest, member int64) error {
	_, err := tx.Exec(ctx, `UPDATE exercise_progress SET user_id = ? WHERE user_id = ? AND NOT EXISTS (
		SELECT 1 FROM exercise_progress AS own
		WHERE own.user_id = ? AND own.set_id = exercise_progress.set_id AND own.item_id = exercise_progress.item_id)`,
		member, guest, member)
	if err != nil {
		return err
	}
	shared, err := store.All(ctx, tx, scanRecord, selectRecords+`WHERE user_id = ? ORDER BY set_id, item_id`, guest)
	if err != nil {
		return err
	}
	for _, guests := range shared {
		err := amend(ctx, tx, Ref{member, guests.Set, guests.Item}, func(members *record) bool {
			earlier, later := *members, guests
			if later.TriedAt.Before(earlier.TriedAt) {
				earlier, later = later, earlier
			}
			members.Progress, members.attempt = earlier.followedBy(later.Progress), later.attempt
			return true
		})
		if err != nil {
			return err
		}
	}
	return EraseUser(ctx, tx, guest)
}

// EraseUser is the hook for an account that is deleted.
func EraseUser(ctx context.Context, tx *store.Tx, user int64) error {
	_, err := tx.Exec(ctx, `DELETE FROM exercise_progress WHERE user_id = ?`, user)
	return err
}
