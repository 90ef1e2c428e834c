package teach

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// SourceName is the name of the Service as an [exercise.Source].
const SourceName = "coach"

// ExerciseSet returns the ID under which a set is solved, and its pupils' progress is kept.
func ExerciseSet(id string) string { return SourceName + "." + id }

// Admit returns a set, without its items, to a user who may solve it: its owner, and anybody
// if it is shared. For the rest it does not exist.
func (s *Service) Admit(ctx context.Context, user int64, id string) (Set, error) {
	set, err := Find(ctx, s.DB, id)
	if err != nil || set.Shared || set.Owner == user {
		return set, err
	}
	return Set{}, store.ErrNotFound
}

// Questions is Admit with the items, from which all that would give an answer away is left out.
func (s *Service) Questions(ctx context.Context, user int64, id string) (Set, error) {
	set, err := s.Admit(ctx, user, id)
	if err != nil {
		return Set{}, err
	}
	items, err := readItems(ctx, s.DB, id)
	for _, item := range items {
		set.Items = append(set.Items, Item{
			ID: item.ID, Kind: item.Kind, Title: item.Title, Task: item.Task,
			Start: item.Start, Lead: item.Lead, Rules: item.Rules, Remarks: item.Remarks, Moves: item.Moves,
		})
	}
	return set, err
}

// Tried returns other people's sets that a user has lately worked on and may still open, the latest first.
func (s *Service) Tried(ctx context.Context, user int64) (sets []Set, err error) {
	const listed = 20
	tried, err := exercise.LatestSets(ctx, s.DB, user, SourceName, listed)
	if err != nil {
		return nil, err
	}
	for _, exerciseSet := range tried {
		set, err := s.admitTo(ctx, user, exerciseSet)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
		if err == nil && set.Owner != user {
			sets = append(sets, set)
		}
	}
	return sets, nil
}

func (s *Service) admitTo(ctx context.Context, user int64, exerciseSet string) (Set, error) {
	return s.Admit(ctx, user, strings.TrimPrefix(exerciseSet, ExerciseSet("")))
}

// Items implements [exercise.Source].
func (s *Service) Items(ctx context.Context, user int64, exerciseSet string) ([]string, error) {
	set, err := s.admitTo(ctx, user, exerciseSet)
	if err != nil {
		return nil, err
	}
	return ItemIDs(ctx, s.DB, set.ID)
}

// Item implements [exercise.Source].
func (s *Service) Item(ctx context.Context, ref exercise.Ref, round int) (exercise.Item, error) {
	set, err := s.admitTo(ctx, ref.User, ref.Set)
	if err != nil {
		return exercise.Item{}, err
	}
	return s.exercise(ctx, set.ID, ref, round)
}

func (s *Service) exercise(ctx context.Context, set string, ref exercise.Ref, round int) (exercise.Item, error) {
	item, err := readItem(ctx, s.DB, set, ref.Item)
	if err != nil {
		return exercise.Item{}, err
	}
	return s.exerciseOf(item, ref.User, round), nil
}

func (s *Service) exerciseOf(item Item, user int64, round int) exercise.Item {
	made := exercise.Item{
		Kind:        item.Kind,
		Task:        exercise.Text{Plain: item.Task},
		Explanation: exercise.Text{Plain: item.Explanation},
		Start:       item.Start,
		Lead:        item.Lead,
		Rules:       xiangqi.Rules{Set: item.Rules},
		Strict:      true,
		// Pupils get a digest of the edition, against which they could test guesses if it held the answers.
		Edition: strconv.FormatInt(item.edition, 10),
	}
	for _, remark := range item.Remarks {
		made.Remarks = append(made.Remarks, exercise.Text{Plain: remark})
	}
	switch item.Kind {
	case exercise.Read:
		made.ReadsFromStart = true
	case exercise.Find:
		made.Judge = answers{item.Lines, round}
	case exercise.Win, exercise.Hold:
		made.Judge = &opponent{item: item, thinker: s.thinker(user, playing)}
	}
	return made
}
