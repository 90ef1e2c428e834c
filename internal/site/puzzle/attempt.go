package puzzle

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/rating/glicko"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Outcome is how a player's first try at a puzzle went.
type Outcome string

// The outcomes.
const (
	Solved Outcome = "solved"
	Failed Outcome = "failed" // by a wrong move, or by asking for the solution
	Hinted Outcome = "hinted" // which changes no rating
)

// Attempt is a player's first try at a puzzle.
type Attempt struct {
	Puzzle       string
	Outcome      Outcome
	RatingChange int
}

// Standing is a player's record.
type Standing struct {
	Rating        glicko.Rating
	Tried, Solved int
	Recent        []Attempt // oldest first
}

const recentAttempts = 10

// playerRating returns a newcomer's for a user who has tried no puzzle.
func playerRating(ctx context.Context, from store.Querier, user int64) (r glicko.Rating, err error) {
	err = from.QueryRow(ctx, `SELECT rating, deviation, volatility FROM puzzle_players WHERE user_id = ?`, user).
		Scan(&r.Value, &r.Deviation, &r.Volatility)
	if errors.Is(err, store.ErrNotFound) {
		return glicko.Start(), nil
	}
	return r, err
}

const selectAttempts = `SELECT puzzle_id, outcome, rating_change FROM puzzle_attempts WHERE user_id = ? `

func scanAttempt(row store.Scanner) (a Attempt, err error) {
	err = row.Scan(&a.Puzzle, &a.Outcome, &a.RatingChange)
	return a, err
}

// Standing returns a player's record.
func (c *Collection) Standing(ctx context.Context, user int64) (s Standing, err error) {
	if s.Rating, err = playerRating(ctx, c.db, user); err != nil {
		return s, err
	}
	err = c.db.QueryRow(ctx, `SELECT count(*), count(*) FILTER (WHERE outcome = ?) FROM puzzle_attempts WHERE user_id = ?`,
		string(Solved), user).Scan(&s.Tried, &s.Solved)
	if err != nil {
		return s, err
	}
	s.Recent, err = store.All(ctx, c.db, scanAttempt, selectAttempts+`ORDER BY id DESC LIMIT ?`, user, recentAttempts)
	slices.Reverse(s.Recent)
	return s, err
}

// AttemptAt returns a player's first try at a puzzle, or store.ErrNotFound.
func (c *Collection) AttemptAt(ctx context.Context, user int64, id string) (Attempt, error) {
	return scanAttempt(c.db.QueryRow(ctx, selectAttempts+`AND puzzle_id = ?`, user, id))
}

// Try is something that a player has done at a puzzle.
type Try struct {
	User    int64
	Puzzle  string
	Outcome Outcome
	// Over says that the puzzle was solved or given up, and Flawed that a slip or
	// a hint came earlier in the same go.
	Over, Flawed bool
	At           time.Time // in the player's zone
}

// Record stores what a try does to the ratings, the missed puzzles and the streak.
func (c *Collection) Record(ctx context.Context, try Try) error {
	return c.db.Write(ctx, func(tx *store.Tx) error {
		// Both ratings are read and then written, and either may be in another try.
		if err := tx.Lock(ctx, "puzzle ratings"); err != nil {
			return err
		}
		isFirst, err := rateFirstTry(ctx, tx, try)
		if err != nil {
			return err
		}
		if err := reschedule(ctx, tx, try, isFirst); err != nil || !try.Over {
			return err
		}
		return markDay(ctx, tx, try)
	})
}

// rateFirstTry rates a try as a game between the player and the puzzle, unless the
// player has tried it before.
func rateFirstTry(ctx context.Context, tx *store.Tx, try Try) (isFirst bool, err error) {
	entry, err := scanEntry(tx.QueryRow(ctx, selectEntries+`WHERE id = ?`, try.Puzzle))
	if err != nil {
		return false, err
	}
	before, err := playerRating(ctx, tx, try.User)
	if err != nil {
		return false, err
	}
	player, puzzle := rate(before, entry.Rating, try.Outcome)
	added, err := tx.Exec(ctx, `INSERT INTO puzzle_attempts (user_id, puzzle_id, outcome, rating_change)
		VALUES (?, ?, ?, ?) ON CONFLICT (user_id, puzzle_id) DO NOTHING`,
		try.User, try.Puzzle, string(try.Outcome), int64(math.Round(player.Value)-math.Round(before.Value)))
	if err != nil || added == 0 {
		return false, err
	}
	_, err = tx.Exec(ctx, `INSERT INTO puzzle_players (user_id, rating, deviation, volatility) VALUES (?, ?, ?, ?)
		ON CONFLICT (user_id) DO UPDATE SET rating = excluded.rating, deviation = excluded.deviation,
			volatility = excluded.volatility`, try.User, player.Value, player.Deviation, player.Volatility)
	if err != nil {
		return false, err
	}
	_, err = tx.Exec(ctx, `UPDATE puzzles SET rating = ?, deviation = ?, volatility = ?, attempts = attempts + 1
		WHERE id = ?`, puzzle.Value, puzzle.Deviation, puzzle.Volatility, try.Puzzle)
	return true, err
}

func rate(player, puzzle glicko.Rating, outcome Outcome) (newPlayer, newPuzzle glicko.Rating) {
	score := 0.0
	switch outcome {
	case Hinted:
		return player, puzzle
	case Solved:
		score = 1
	}
	return player.Update(glicko.Outcome{Opponent: puzzle, Score: score}),
		puzzle.Update(glicko.Outcome{Opponent: player, Score: 1 - score})
}

// EraseUser is the hook for an account that is deleted.
func EraseUser(ctx context.Context, tx *store.Tx, user int64) error {
	for _, table := range []string{"puzzle_attempts", "puzzle_players", "puzzle_days"} {
		if _, err := tx.Exec(ctx, `DELETE FROM `+table+` WHERE user_id = ?`, user); err != nil {
			return err
		}
	}
	return nil
}

// MergeUser is the hook for a guest who signs in. The member gets the guest's
// days and tries at other puzzles, and the guest's rating only in want of one.
func MergeUser(ctx context.Context, tx *store.Tx, guest, member int64) error {
	if err := tx.Lock(ctx, "puzzle ratings"); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, `UPDATE puzzle_attempts SET user_id = ? WHERE user_id = ?
		AND puzzle_id NOT IN (SELECT puzzle_id FROM puzzle_attempts WHERE user_id = ?)`, member, guest, member)
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `UPDATE puzzle_players SET user_id = ? WHERE user_id = ?
		AND NOT EXISTS (SELECT 1 FROM puzzle_players WHERE user_id = ?)`, member, guest, member)
	if err != nil {
		return err
	}
	if err := mergeDays(ctx, tx, guest, member); err != nil {
		return err
	}
	return EraseUser(ctx, tx, guest)
}
