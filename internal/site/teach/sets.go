package teach

import (
	"context"
	"strconv"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// The link to a banned member's set does not work.
const selectSets = `SELECT coach_sets.id, owner_id, users.name, title, description, shared AND NOT users.banned, updated_at,
	(SELECT COUNT(*) FROM coach_items WHERE set_id = coach_sets.id)
	FROM coach_sets JOIN users ON users.id = owner_id `

func scanSet(row store.Scanner) (set Set, err error) {
	err = row.Scan(&set.ID, &set.Owner, &set.OwnerName, &set.Title, &set.Description, &set.Shared,
		store.Time(&set.UpdatedAt), &set.Size)
	return set, err
}

// Find returns a set without its items, or store.ErrNotFound. It does not ask who wants to know.
func Find(ctx context.Context, from store.Querier, id string) (Set, error) {
	return scanSet(from.QueryRow(ctx, selectSets+`WHERE coach_sets.id = ?`, id))
}

// List returns a member's sets without their items, the latest first.
func List(ctx context.Context, from store.Querier, owner int64) ([]Set, error) {
	return store.All(ctx, from, scanSet, selectSets+`WHERE owner_id = ? ORDER BY updated_at DESC, coach_sets.id`, owner)
}

// Load returns one of a member's own sets with its items, answers and all.
func Load(ctx context.Context, from store.Querier, owner int64, id string) (Set, error) {
	set, err := FindOwn(ctx, from, owner, id)
	if err != nil {
		return Set{}, err
	}
	set.Items, err = readItems(ctx, from, id)
	set.Size = len(set.Items)
	return set, err
}

// FindOwn is Find for one of a member's own sets.
func FindOwn(ctx context.Context, from store.Querier, owner int64, id string) (Set, error) {
	return scanSet(from.QueryRow(ctx, selectSets+`WHERE coach_sets.id = ? AND owner_id = ?`, id, owner))
}

// Heading is what the owner says of a set as a whole.
type Heading struct {
	Title, Description string
	Shared             bool
}

func (h Heading) tidy() (Heading, error) {
	h.Title, h.Description = oneLine(h.Title), strings.TrimSpace(h.Description)
	switch {
	case h.Title == "":
		return h, &Fault{Reason: NoTitle}
	case longerThan(MaxTitle, h.Title):
		return h, &Fault{Reason: LongTitle, Limit: MaxTitle}
	case longerThan(MaxText, h.Description):
		return h, &Fault{Reason: LongText, Limit: MaxText}
	}
	return h, nil
}

// Create makes an empty set for a member.
func (s *Service) Create(ctx context.Context, owner int64, heading Heading) (set Set, err error) {
	if heading, err = heading.tidy(); err != nil {
		return Set{}, err
	}
	id := newID(setIDLength)
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Lock(ctx, "coach:"+strconv.FormatInt(owner, 10)); err != nil {
			return err
		}
		var kept int
		if err := tx.QueryRow(ctx, `SELECT COUNT(*) FROM coach_sets WHERE owner_id = ?`, owner).Scan(&kept); err != nil {
			return err
		}
		if kept >= MaxSets {
			return &Fault{Reason: TooManySets, Limit: MaxSets}
		}
		_, err := tx.Exec(ctx, `INSERT INTO coach_sets (id, owner_id, title, description, shared, updated_at)
			VALUES (?, ?, ?, ?, ?, ?)`, id, owner, heading.Title, heading.Description, heading.Shared, store.Millis(s.Now()))
		if err == nil {
			set, err = Find(ctx, tx, id)
		}
		return err
	})
	return set, err
}

// Describe changes a set's heading.
func (s *Service) Describe(ctx context.Context, owner int64, id string, change func(*Heading)) error {
	return s.change(ctx, owner, id, func(tx *store.Tx) error {
		set, err := Find(ctx, tx, id)
		if err != nil {
			return err
		}
		heading := Heading{Title: set.Title, Description: set.Description, Shared: set.Shared}
		change(&heading)
		if heading, err = heading.tidy(); err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `UPDATE coach_sets SET title = ?, description = ?, shared = ? WHERE id = ?`,
			heading.Title, heading.Description, heading.Shared, id)
		return err
	})
}

// change runs work in a transaction that has locked one of the owner's sets.
func (s *Service) change(ctx context.Context, owner int64, id string, work func(*store.Tx) error) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		found, err := tx.Exec(ctx, `UPDATE coach_sets SET updated_at = ? WHERE id = ? AND owner_id = ?`,
			store.Millis(s.Now()), id, owner)
		if err != nil {
			return err
		}
		if found == 0 {
			return store.ErrNotFound
		}
		tx.Announce(Topic(id))
		return work(tx)
	})
}

// Delete removes a set, with everybody's progress in it.
func (s *Service) Delete(ctx context.Context, owner int64, id string) error {
	return s.change(ctx, owner, id, func(tx *store.Tx) error { return s.drop(ctx, tx, id) })
}

func (s *Service) drop(ctx context.Context, tx *store.Tx, id string) error {
	if err := s.runDeleteHooks(ctx, tx, id, ""); err != nil {
		return err
	}
	if err := jobs.Drop(ctx, tx, checkJob, id); err != nil {
		return err
	}
	if err := exercise.DropSet(ctx, tx, ExerciseSet(id)); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, `DELETE FROM coach_items WHERE set_id = ?`, id); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, `DELETE FROM coach_sets WHERE id = ?`, id)
	return err
}

// EraseUser is the hook for an account that is deleted. Guests have no sets, so there is none for signing in.
func (s *Service) EraseUser(ctx context.Context, tx *store.Tx, user int64) error {
	// Like change, this locks the sets before their items.
	ids, err := store.All(ctx, tx, store.Column[string], `UPDATE coach_sets SET shared = ? WHERE owner_id = ? RETURNING id`, false, user)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if err := s.drop(ctx, tx, id); err != nil {
			return err
		}
	}
	return nil
}
