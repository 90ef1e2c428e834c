package teach

import (
	"context"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// AssignedItem is Item for a pupil who has the set as homework, which the caller has checked.
// That does not admit them to the set itself, where they could try without their coach's knowing.
func (s *Service) AssignedItem(ctx context.Context, ref exercise.Ref, round int) (exercise.Item, error) {
	return s.exercise(ctx, strings.TrimPrefix(ref.Set, ExerciseSet("")), ref, round)
}

// Review holds a pupil's work against an item from Load, which may have been edited since. It returns the
// work without the wrong moves that have become answers, and whether it was done before such an edit.
func (s *Service) Review(item Item, work exercise.Work) (progress exercise.Progress, isOutdated bool) {
	if item.edition == 1 {
		return work.Progress, false
	}
	work.Wrong = slices.DeleteFunc(slices.Clone(work.Wrong), item.accepts)
	return work.Progress, work.Predates(s.exerciseOf(item, 0, 0))
}

// accepts reports whether one of the answers has that move at that position.
func (item Item) accepts(tried exercise.WrongMove) bool {
	for _, line := range item.Lines {
		if !slices.Contains(line, tried.Move) {
			continue
		}
		position := item.Diagram()
		for _, move := range line {
			if move == tried.Move && position.Hash() == tried.Position.Hash() {
				return true
			}
			position, _ = position.Play(move) // a stored line is legal
		}
	}
	return false
}

// Outlines returns sets by ID, with only their titles and their items' IDs.
// It takes one query at most, and does not ask who wants to know.
func Outlines(ctx context.Context, db *store.DB, ids []string) (map[string]Set, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	type line struct{ set, title, item string }
	scan := func(row store.Scanner) (l line, err error) {
		err = row.Scan(&l.set, &l.title, &l.item)
		return l, err
	}
	among, list := store.In(db, "s.id", ids)
	lines, err := store.All(ctx, db, scan, `SELECT s.id, s.title, COALESCE(i.id, '')
		FROM coach_sets s LEFT JOIN coach_items i ON i.set_id = s.id WHERE `+among+` ORDER BY i.place`, list)
	outlines := map[string]Set{}
	for _, l := range lines {
		set := outlines[l.set]
		set.ID, set.Title = l.set, l.title
		if l.item != "" {
			set.Items = append(set.Items, Item{ID: l.item})
		}
		outlines[l.set] = set
	}
	return outlines, err
}
