// Package notes keeps what players write about their games for themselves.
package notes

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// MaxLength is in characters, for one player and one game.
const MaxLength = 10_000

// ErrTooLong refuses notes of more than MaxLength.
var ErrTooLong = errors.New("the notes are too long")

// Edit is a new text for a player's notes.
type Edit struct {
	Text string

	// Base is the text that the writer started from. Whatever has been changed since,
	// as in another tab, is then kept too. Without it, Text replaces everything.
	Base *string
}

// Read returns the user's notes on a game, which are empty at first.
func Read(ctx context.Context, from store.Querier, game string, user int64) (text string, err error) {
	err = from.QueryRow(ctx, `SELECT text FROM game_notes WHERE game_id = ? AND user_id = ?`, game, user).Scan(&text)
	if errors.Is(err, store.ErrNotFound) {
		return "", nil
	}
	return text, err
}

// Write stores an edit, and returns the notes as they then are. Repeating it is harmless.
func Write(ctx context.Context, db *store.DB, game string, user int64, edit Edit) (text string, err error) {
	if utf8.RuneCountInString(edit.Text) > MaxLength {
		return "", ErrTooLong
	}
	if strings.ContainsRune(edit.Text, 0) {
		return "", store.ErrBadText // on SQLite too, or its backup could not go to PostgreSQL
	}
	err = db.Write(ctx, func(tx *store.Tx) error {
		if err := lock(ctx, tx, user); err != nil {
			return err
		}
		stored, err := Read(ctx, tx, game, user)
		if err != nil {
			return err
		}
		text = edit.Text
		if edit.Base != nil {
			text = merge(*edit.Base, edit.Text, stored)
		}
		if utf8.RuneCountInString(text) > MaxLength {
			return ErrTooLong
		}
		return replace(ctx, tx, game, user, text)
	})
	return text, err
}

func lock(ctx context.Context, tx *store.Tx, user int64) error {
	return tx.Lock(ctx, "notes:"+strconv.FormatInt(user, 10))
}

func replace(ctx context.Context, tx *store.Tx, game string, user int64, text string) error {
	if text == "" {
		_, err := tx.Exec(ctx, `DELETE FROM game_notes WHERE game_id = ? AND user_id = ?`, game, user)
		return err
	}
	_, err := tx.Exec(ctx, `INSERT INTO game_notes (game_id, user_id, text) VALUES (?, ?, ?)
		ON CONFLICT (game_id, user_id) DO UPDATE SET text = excluded.text`, game, user, text)
	return err
}

// ByGame returns the user's notes on those of the games that have any.
func ByGame(ctx context.Context, db *store.DB, games []string, user int64) (map[string]string, error) {
	among, list := store.In(db, "game_id", games)
	return collect(ctx, db, `user_id = ? AND `+among, user, list)
}

func collect(ctx context.Context, from store.Querier, condition string, args ...any) (map[string]string, error) {
	texts := map[string]string{}
	scan := func(row store.Scanner) (struct{}, error) {
		var game, text string
		err := row.Scan(&game, &text)
		texts[game] = text
		return struct{}{}, err
	}
	_, err := store.All(ctx, from, scan, `SELECT game_id, text FROM game_notes WHERE `+condition, args...)
	return texts, err
}

// MergeUser is the hook for a guest who signs in. If the two have played each other,
// the member gets the notes of both, even if they are then too long to add to.
func MergeUser(ctx context.Context, tx *store.Tx, guest, member int64) error {
	if err := lock(ctx, tx, member); err != nil {
		return err
	}
	guests, err := collect(ctx, tx, `user_id = ?`, guest)
	if err != nil {
		return err
	}
	for game, text := range guests {
		members, err := Read(ctx, tx, game, member)
		if err != nil {
			return err
		}
		if err := replace(ctx, tx, game, member, merge("", members, text)); err != nil {
			return err
		}
	}
	return EraseUser(ctx, tx, guest)
}

// EraseUser is the hook for a user who closes their account.
func EraseUser(ctx context.Context, tx *store.Tx, user int64) error {
	_, err := tx.Exec(ctx, `DELETE FROM game_notes WHERE user_id = ?`, user)
	return err
}
