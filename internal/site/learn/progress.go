package learn

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// FirstGame is the ID under which the closing game counts, beside the exercises.
const FirstGame = "first-game"

// Progress is how far a user has come in the course. Earlier releases kept the
// same in the browser.
type Progress struct {
	Done []string // the IDs of solved exercises, and "first-game"
	Game string   // the latest game started from the course, if any
}

func steps() []string { return append(exerciseIDs(), FirstGame) }

// ReadProgress returns a user's progress, which is empty for a stranger.
func ReadProgress(ctx context.Context, from store.Querier, user int64) (Progress, error) {
	items, err := exercise.ReadProgress(ctx, from, user, Set)
	if err != nil {
		return Progress{}, err
	}
	progress := Progress{Done: slices.DeleteFunc(steps(), func(id string) bool { return !items[id].Solved() })}
	err = from.QueryRow(ctx, `SELECT games.id FROM course_games JOIN games ON games.number = game_number
		WHERE user_id = ?`, user).Scan(&progress.Game)
	if errors.Is(err, store.ErrNotFound) {
		err = nil
	}
	return progress, err
}

// HasFinishedGame reports whether the user's latest game from the course has been played to its end.
func HasFinishedGame(ctx context.Context, from store.Querier, user int64) (finished bool, err error) {
	err = from.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM course_games JOIN games ON games.number = game_number
		WHERE user_id = ? AND games.result <> '*')`, user).Scan(&finished)
	return finished, err
}

// AddProgress adds to what a user has done, and never takes from it. It passes
// over IDs that it does not know, and any game but a later one against the computer.
func AddProgress(ctx context.Context, tx *store.Tx, user int64, more Progress, now time.Time) error {
	for _, id := range steps() {
		if slices.Contains(more.Done, id) {
			if err := exercise.MarkSolved(ctx, tx, exercise.Ref{User: user, Set: Set, Item: id}, now); err != nil {
				return err
			}
		}
	}
	return keepGame(ctx, tx, user, more.Game)
}

func keepGame(ctx context.Context, tx *store.Tx, user int64, id string) error {
	played, err := store.FindGame(ctx, tx, id)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err != nil || played.Opponent != game.Computer {
		return err
	}
	_, err = tx.Exec(ctx, `INSERT INTO course_games (user_id, game_number) VALUES (?, ?)
		ON CONFLICT (user_id) DO UPDATE SET game_number = excluded.game_number
		WHERE course_games.game_number < excluded.game_number`, user, played.Number)
	return err
}

// ForgetProgress lets a user start the course again.
func ForgetProgress(ctx context.Context, tx *store.Tx, user int64) error {
	if err := exercise.ForgetSet(ctx, tx, user, Set); err != nil {
		return err
	}
	return EraseUser(ctx, tx, user)
}

// MergeUser is the hook that gives a guest's game to the member who signs in.
// Package exercise sees to the exercises.
func MergeUser(ctx context.Context, tx *store.Tx, guest, member int64) error {
	progress, err := ReadProgress(ctx, tx, guest)
	if err != nil {
		return err
	}
	if err := keepGame(ctx, tx, member, progress.Game); err != nil {
		return err
	}
	return EraseUser(ctx, tx, guest)
}

// EraseUser is the hook that forgets the game of an account that is deleted.
func EraseUser(ctx context.Context, tx *store.Tx, user int64) error {
	_, err := tx.Exec(ctx, `DELETE FROM course_games WHERE user_id = ?`, user)
	return err
}
