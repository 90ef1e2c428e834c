package analysis

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

const (
	// MaxSaved is how many analyses one user may keep.
	MaxSaved = 2_000

	// respelling is what a tree may gain when its FEN and result are written in full.
	respelling = 100
)

// The refusals of SavedAnalyses.
var (
	ErrTooManySaved = fmt.Errorf("more than %d saved analyses", MaxSaved)
	ErrNotOwner     = errors.New("the analysis is somebody else's")
	ErrStale        = errors.New("the analysis has been changed elsewhere")
)

// Saved is an analysis in the database. Whoever knows its ID may read it.
type Saved struct {
	ID        string
	Owner     int64
	Version   int64
	Title     string
	Moves     int
	UpdatedAt time.Time
	Tree      *Tree // nil in a list
}

// SavedAnalyses keeps analyses in the database.
type SavedAnalyses struct {
	DB  *store.DB
	Now func() time.Time
}

// Add saves a tree under a new ID that nobody can guess.
func (s SavedAnalyses) Add(ctx context.Context, owner int64, tree *Tree) (*Saved, error) {
	saved := &Saved{Owner: owner, Version: 1}
	content, err := s.fill(saved, tree)
	if err != nil {
		return nil, err
	}
	return saved, s.DB.Write(ctx, func(tx *store.Tx) error { return insert(ctx, tx, saved, content) })
}

func insert(ctx context.Context, tx *store.Tx, saved *Saved, content string) error {
	const idLength = 16
	saved.ID = strings.ToLower(rand.Text()[:idLength])
	if err := requireRoom(ctx, tx, saved.Owner, saved.ID, len(content)); err != nil {
		return err
	}
	var kept int
	if err := tx.QueryRow(ctx, `SELECT COUNT(*) FROM analyses WHERE owner_id = ?`, saved.Owner).Scan(&kept); err != nil {
		return err
	}
	if kept >= MaxSaved {
		return ErrTooManySaved
	}
	_, err := tx.Exec(ctx, `
		INSERT INTO analyses (id, owner_id, version, title, moves, updated_at, tree)
		VALUES (?, ?, ?, ?, ?, ?, ?)`,
		saved.ID, saved.Owner, saved.Version, saved.Title, saved.Moves, store.Millis(saved.UpdatedAt), content)
	return err
}

// AddOnce is Add, unless the owner has saved the same tree and never changed it.
// Then it returns that analysis, and makes it their latest.
func (s SavedAnalyses) AddOnce(ctx context.Context, owner int64, tree *Tree) (*Saved, error) {
	saved := &Saved{Owner: owner, Version: 1}
	content, err := s.fill(saved, tree)
	if err != nil {
		return nil, err
	}
	return saved, s.DB.Write(ctx, func(tx *store.Tx) error {
		if err := lockOwner(ctx, tx, owner); err != nil {
			return err
		}
		err := tx.QueryRow(ctx, `UPDATE analyses SET updated_at = ? WHERE id = (SELECT MIN(id) FROM analyses
			WHERE owner_id = ? AND version = 1 AND moves = ? AND title = ? AND tree = ?) RETURNING id`,
			store.Millis(saved.UpdatedAt), owner, saved.Moves, saved.Title, content).Scan(&saved.ID)
		if errors.Is(err, store.ErrNotFound) {
			return insert(ctx, tx, saved, content)
		}
		return err
	})
}

// Replace saves a tree over the given version, so that two windows cannot undo
// each other's work.
func (s SavedAnalyses) Replace(ctx context.Context, id string, owner, version int64, tree *Tree) (*Saved, error) {
	saved := &Saved{ID: id, Owner: owner, Version: version + 1}
	content, err := s.fill(saved, tree)
	if err != nil {
		return nil, err
	}
	var changed int64
	err = s.DB.Write(ctx, func(tx *store.Tx) (err error) {
		if err := requireRoom(ctx, tx, owner, id, len(content)); err != nil {
			return err
		}
		changed, err = tx.Exec(ctx, `
			UPDATE analyses SET version = ?, title = ?, moves = ?, updated_at = ?, tree = ?
			WHERE id = ? AND owner_id = ? AND version = ?`,
			saved.Version, saved.Title, saved.Moves, store.Millis(saved.UpdatedAt), content, id, owner, version)
		return err
	})
	if err == nil && changed == 0 {
		err = s.whyUnchanged(ctx, id, owner)
	}
	return saved, err
}

// ReplaceOnce is Replace for a save that may have been stored already, its reply
// having been lost. Finding its own tree in the next version is then a success.
func (s SavedAnalyses) ReplaceOnce(ctx context.Context, id string, owner, version int64, tree *Tree) (*Saved, error) {
	saved, err := s.Replace(ctx, id, owner, version, tree)
	if !errors.Is(err, ErrStale) {
		return saved, err
	}
	err = s.DB.QueryRow(ctx, `SELECT updated_at FROM analyses WHERE id = ? AND version = ? AND tree = ?`,
		id, saved.Version, encode(saved.Tree)).Scan(store.Time(&saved.UpdatedAt))
	if errors.Is(err, store.ErrNotFound) {
		return nil, ErrStale
	}
	return saved, err
}

// Remove deletes an analysis.
func (s SavedAnalyses) Remove(ctx context.Context, id string, owner int64) error {
	changed, err := s.DB.Exec(ctx, `DELETE FROM analyses WHERE id = ? AND owner_id = ?`, id, owner)
	if err == nil && changed == 0 {
		err = s.whyUnchanged(ctx, id, owner)
	}
	return err
}

// Find returns an analysis with its tree, or store.ErrNotFound.
func (s SavedAnalyses) Find(ctx context.Context, id string) (*Saved, error) {
	var saved Saved
	var content string
	row := s.DB.QueryRow(ctx, `SELECT `+listedColumns+`, tree FROM analyses WHERE id = ?`, id)
	if err := row.Scan(append(saved.columns(), &content)...); err != nil {
		return nil, err
	}
	return &saved, json.Unmarshal([]byte(content), &saved.Tree)
}

// List returns all of a user's analyses, the latest first.
func (s SavedAnalyses) List(ctx context.Context, owner int64) ([]Saved, error) {
	scan := func(row store.Scanner) (saved Saved, err error) {
		err = row.Scan(saved.columns()...)
		return saved, err
	}
	return store.All(ctx, s.DB, scan,
		`SELECT `+listedColumns+` FROM analyses WHERE owner_id = ? ORDER BY updated_at DESC, id`, owner)
}

// MergeUser gives a guest's analyses to the member as whom they have signed in.
func MergeUser(ctx context.Context, tx *store.Tx, guest, member int64) error {
	_, err := tx.Exec(ctx, `UPDATE analyses SET owner_id = ? WHERE owner_id = ?`, member, guest)
	return err
}

// EraseUser deletes the analyses of a user who closes their account.
func EraseUser(ctx context.Context, tx *store.Tx, user int64) error {
	_, err := tx.Exec(ctx, `DELETE FROM analyses WHERE owner_id = ?`, user)
	return err
}

const listedColumns = `id, owner_id, version, title, moves, updated_at`

func (s *Saved) columns() []any {
	return []any{&s.ID, &s.Owner, &s.Version, &s.Title, &s.Moves, store.Time(&s.UpdatedAt)}
}

// fill checks a tree, sets what a list shows of it, and returns it as it is stored.
func (s SavedAnalyses) fill(saved *Saved, tree *Tree) (string, error) {
	game, err := tree.Record()
	if err != nil {
		return "", err
	}
	if saved.Tree, err = TreeOf(game, tree.Rules); err != nil {
		return "", err
	}
	saved.Title, saved.Moves, saved.UpdatedAt = Title(game.Tags), len(tree.Nodes), s.Now()
	content := encode(saved.Tree)
	if len(content) > MaxBytes+respelling {
		return "", ErrTooLarge
	}
	return content, nil
}

func (s SavedAnalyses) whyUnchanged(ctx context.Context, id string, user int64) error {
	var owner int64
	if err := s.DB.QueryRow(ctx, `SELECT owner_id FROM analyses WHERE id = ?`, id).Scan(&owner); err != nil {
		return err
	}
	if owner != user {
		return ErrNotOwner
	}
	return ErrStale
}
