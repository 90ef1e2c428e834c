package store

import (
	"context"
	"strings"
	"time"
)

const (
	// AbandonedAfter is how long an empty guest or invitation is kept unused.
	AbandonedAfter = 30 * 24 * time.Hour

	// clearingBatch keeps each transaction brief.
	clearingBatch = 100
)

// emptyInvitation takes the time before which it was made, and may have been
// withdrawn since. A position that its maker has set up is something to keep.
const emptyInvitation = `created_at < ? AND reason IN ('', 'aborted') AND moves = '' AND opponent = 'friend'
	AND (red_id IS NULL OR black_id IS NULL) AND (start_fen = '' OR handicap <> '')
	AND NOT EXISTS (SELECT 1 FROM game_notes WHERE game_id = games.id)
	AND NOT EXISTS (SELECT 1 FROM chat_messages WHERE game_id = games.id)
	AND NOT EXISTS (SELECT 1 FROM chat_mutes WHERE game_id = games.id)`

// holdings lists every column that refers to a user, except those of userTraces.
// A test compares the two lists with the tables.
var holdings = []string{
	"accounts.user_id", "admin_actions.admin_id", "admin_actions.user_id", "analyses.owner_id",
	"automatic_holidays.user_id", "blocks.other_id", "blocks.user_id", "chat_messages.user_id",
	"class_pupils.user_id", "classes.coach_id",
	"chat_mutes.user_id", "course_games.user_id", "email_addresses.user_id", "email_links.user_id", "events.user_id",
	"follows.other_id", "follows.user_id", "former_names.user_id", "game_notes.user_id",
	"games.black_id", "games.red_id", "holidays.user_id", "library_games.black_id",
	"library_games.red_id", "player_totals.user_id", "puzzle_attempts.user_id", "puzzle_players.user_id",
	"puzzle_days.user_id",
	"rating_steps.opponent_id", "rating_steps.user_id", "ratings.user_id", "review_requests.user_id",
	"repertoires.user_id", "seeks.owner_id", "sign_in_cards.user_id", "tournament_arbiters.user_id",
	"tournament_entrants.user_id", "exercise_progress.user_id",
	"coach_sets.owner_id",
}

// userTraces are the tables whose rows go with their user_id.
var userTraces = []string{"event_counters", "inbox", "tokens"}

// emptyGuest takes the time before which the guest was last seen.
func emptyGuest() string {
	condition := `name = '' AND NOT banned AND NOT stand_in
		AND COALESCE((SELECT MAX(used_at) FROM tokens WHERE user_id = users.id), created_at) < ?`
	for _, column := range holdings {
		table, _, _ := strings.Cut(column, ".")
		condition += ` AND NOT EXISTS (SELECT 1 FROM ` + table + ` WHERE ` + column + ` = users.id)`
	}
	return condition
}

// ClearAbandoned deletes the invitations that nobody has joined, and then the
// guests who hold nothing and have not been seen, for AbandonedAfter.
func (db *DB) ClearAbandoned(ctx context.Context, now time.Time) error {
	before := now.Add(-AbandonedAfter)
	if err := db.clear(ctx, "games", "number", emptyInvitation, before, nil); err != nil {
		return err
	}
	return db.clear(ctx, "users", "id", emptyGuest(), before, userTraces)
}

// clear searches outside any transaction, since that may take long. So it checks
// the condition again before it deletes.
func (db *DB) clear(ctx context.Context, table, key, condition string, before time.Time, traces []string) error {
	matching := `SELECT ` + key + ` FROM ` + table + ` WHERE ` + condition
	for last := int64(0); ; {
		found, err := All(ctx, db, Column[int64], matching+` AND `+key+` > ? ORDER BY `+key+` LIMIT ?`, Millis(before), last, clearingBatch)
		if err != nil || len(found) == 0 {
			return err
		}
		last = found[len(found)-1]
		err = db.Write(ctx, func(tx *Tx) error {
			among, list := In(db, key, found)
			confirmed, err := All(ctx, tx, Column[int64], matching+` AND `+among, Millis(before), list)
			if err != nil {
				return err
			}
			for _, trace := range traces {
				owned, list := In(db, "user_id", confirmed)
				if _, err := tx.Exec(ctx, `DELETE FROM `+trace+` WHERE `+owned, list); err != nil {
					return err
				}
			}
			// On PostgreSQL somebody can still join or register before this statement.
			_, list = In(db, key, confirmed)
			deleted, err := tx.Exec(ctx, `DELETE FROM `+table+` WHERE `+condition+` AND `+among, Millis(before), list)
			if err == nil && deleted != int64(len(confirmed)) {
				return ErrConflict
			}
			return err
		})
		if err != nil {
			return err
		}
	}
}
