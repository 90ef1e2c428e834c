package teach

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// ErrStale refuses an edit of an item that has been changed since it was read.
var ErrStale = errors.New("the item has been changed elsewhere")

const selectItems = `SELECT id, version, edition, content, warnings FROM coach_items `

func scanItem(row store.Scanner) (item Item, err error) {
	var content string
	var warnings sql.NullString
	if err := row.Scan(&item.ID, &item.Version, &item.edition, &content, &warnings); err != nil {
		return item, err
	}
	if item.Checked = warnings.Valid; item.Checked {
		err = json.Unmarshal([]byte(warnings.String), &item.Warnings)
	}
	return item, errors.Join(err, json.Unmarshal([]byte(content), &item))
}

func readItems(ctx context.Context, from store.Querier, set string) ([]Item, error) {
	return store.All(ctx, from, scanItem, selectItems+`WHERE set_id = ? ORDER BY place`, set)
}

func readItem(ctx context.Context, from store.Querier, set, id string) (Item, error) {
	return scanItem(from.QueryRow(ctx, selectItems+`WHERE set_id = ? AND id = ?`, set, id))
}

// ItemIDs lists a set's items in order. It does not ask who wants to know.
func ItemIDs(ctx context.Context, from store.Querier, set string) ([]string, error) {
	return store.All(ctx, from, store.Column[string], `SELECT id FROM coach_items WHERE set_id = ? ORDER BY place`, set)
}

// LoadItem returns an item of one of a member's own sets, with its answers.
func LoadItem(ctx context.Context, from store.Querier, owner int64, set, id string) (Item, error) {
	if _, err := FindOwn(ctx, from, owner, set); err != nil {
		return Item{}, err
	}
	return readItem(ctx, from, set, id)
}

// encode tidies an item, and returns it also as it is stored.
func encode(item Item) (Item, string, error) {
	item, err := item.Tidy()
	if err != nil {
		return item, "", err
	}
	content, err := json.Marshal(item)
	return item, string(content), err
}

// Add appends items to a set, all or none, and returns the IDs of those that are new. It passes
// over any that the set has already, word for word, so it is safe to repeat.
func (s *Service) Add(ctx context.Context, owner int64, set string, items ...Item) (added []string, err error) {
	if len(items) > MaxItems {
		return nil, &Fault{Reason: TooManyItems, Limit: MaxItems}
	}
	contents := make([]string, len(items))
	for i, item := range items {
		if _, contents[i], err = encode(item); err != nil {
			if fault, ok := errors.AsType[*Fault](err); ok && len(items) > 1 {
				fault.Item = i + 1
			}
			return nil, err
		}
	}
	err = s.change(ctx, owner, set, func(tx *store.Tx) error {
		added = nil
		kept, err := store.All(ctx, tx, store.Column[string], `SELECT content FROM coach_items WHERE set_id = ?`, set)
		if err != nil {
			return err
		}
		for _, content := range contents {
			if slices.Contains(kept, content) {
				continue
			}
			id := newID(itemIDLength)
			if err := insertItem(ctx, tx, set, id, content); err != nil {
				return err
			}
			kept, added = append(kept, content), append(added, id)
		}
		if err := requireRoom(ctx, tx, set); err != nil {
			return err
		}
		return queueCheck(ctx, tx, owner, set)
	})
	return added, err
}

func insertItem(ctx context.Context, tx *store.Tx, set, id, content string) error {
	_, err := tx.Exec(ctx, `INSERT INTO coach_items (set_id, id, place, version, edition, bytes, content)
		VALUES (?, ?, (SELECT COALESCE(MAX(place), 0) + 1 FROM coach_items WHERE set_id = ?), 1, 1, ?, ?)`,
		set, id, set, len(content), content)
	return err
}

// requireRoom refuses a transaction that has taken a set over its limits.
func requireRoom(ctx context.Context, tx *store.Tx, set string) error {
	var count, bytes int
	err := tx.QueryRow(ctx, `SELECT COUNT(*), CAST(COALESCE(SUM(bytes), 0) AS BIGINT) FROM coach_items WHERE set_id = ?`, set).
		Scan(&count, &bytes)
	switch {
	case err != nil:
		return err
	case count > MaxItems:
		return &Fault{Reason: TooManyItems, Limit: MaxItems}
	case bytes > MaxSetBytes:
		return &Fault{Reason: SetTooLarge, Limit: MaxSetBytes}
	}
	return nil
}

// Replace stores an item over the one with its ID and version, or returns ErrStale. Pupils keep
// their progress. Their unfinished attempts start afresh, unless the item only has new words or further answers.
func (s *Service) Replace(ctx context.Context, owner int64, set string, item Item) error {
	item, content, err := encode(item)
	if err != nil {
		return err
	}
	return s.change(ctx, owner, set, func(tx *store.Tx) error {
		before, err := readItem(ctx, tx, set, item.ID)
		if err != nil {
			return err
		}
		// A repeated request finds its own work.
		if stored, err := json.Marshal(before); err != nil || string(stored) == content {
			return err
		}
		if before.Version != item.Version {
			return ErrStale
		}
		_, err = tx.Exec(ctx, `UPDATE coach_items SET version = version + 1, bytes = ?, content = ? WHERE set_id = ? AND id = ?`,
			len(content), content, set, item.ID)
		if err != nil {
			return err
		}
		if err := requireRoom(ctx, tx, set); err != nil || item.asksTheSame(before) {
			return err
		}
		edition := before.edition
		if !item.extends(before) {
			edition++
		}
		_, err = tx.Exec(ctx, `UPDATE coach_items SET edition = ?, warnings = NULL WHERE set_id = ? AND id = ?`, edition, set, item.ID)
		if err != nil {
			return err
		}
		return queueCheck(ctx, tx, owner, set)
	})
}

// Accept adds a line to an item's answers, unless it has that one.
func (s *Service) Accept(ctx context.Context, owner int64, set string, item Item, line []xiangqi.Move) error {
	if item.Kind != exercise.Find {
		return exercise.ErrOtherKind
	}
	item.Lines = append(slices.Clip(item.Lines), line)
	return s.Replace(ctx, owner, set, item)
}

// Move puts an item at a place in its set, counted from 1. A place past the end is the last.
func (s *Service) Move(ctx context.Context, owner int64, set, id string, place int) error {
	return s.change(ctx, owner, set, func(tx *store.Tx) error {
		ids, err := ItemIDs(ctx, tx, set)
		if err != nil {
			return err
		}
		from := slices.Index(ids, id)
		if from < 0 {
			return store.ErrNotFound
		}
		ids = slices.Delete(ids, from, from+1)
		ids = slices.Insert(ids, min(max(place-1, 0), len(ids)), id)
		for i, id := range ids {
			_, err := tx.Exec(ctx, `UPDATE coach_items SET place = ? WHERE set_id = ? AND id = ? AND place <> ?`, i+1, set, id, i+1)
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Remove deletes an item, if it is still there, with everybody's progress at it.
func (s *Service) Remove(ctx context.Context, owner int64, set, id string) error {
	return s.change(ctx, owner, set, func(tx *store.Tx) error {
		deleted, err := tx.Exec(ctx, `DELETE FROM coach_items WHERE set_id = ? AND id = ?`, set, id)
		if err != nil || deleted == 0 {
			return err
		}
		if err := s.runDeleteHooks(ctx, tx, set, id); err != nil {
			return err
		}
		return exercise.DropItem(ctx, tx, ExerciseSet(set), id)
	})
}

// DismissWarnings drops those of an item, until it is next checked.
func (s *Service) DismissWarnings(ctx context.Context, owner int64, set, id string) error {
	return s.change(ctx, owner, set, func(tx *store.Tx) error {
		_, err := tx.Exec(ctx, `UPDATE coach_items SET warnings = '[]' WHERE set_id = ? AND id = ? AND warnings IS NOT NULL`, set, id)
		return err
	})
}
