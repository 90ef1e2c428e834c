package class

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/curriculum"
	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/learn"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// SourceName is the name of the Service as an [exercise.WatchedSource].
const SourceName = "homework"

// ErrNotStarted refuses a pupil's homework before its start.
var ErrNotStarted = errors.New("the homework has not started")

// admit returns homework to its coach, who can try it out, and to the class's pupils.
// With ErrNotStarted it returns the homework too.
func (s *Service) admit(ctx context.Context, user int64, id string) (Homework, error) {
	homework, err := findHomework(ctx, s.DB, `h.id = ? AND (c.coach_id = ? OR `+ofPupil+`)`, id, user, user)
	if err == nil && homework.Coach != user && !homework.HasStarted(s.Now()) {
		return homework, ErrNotStarted
	}
	return homework, err
}

// OpenHomework returns homework to a user who may work on it. With ErrNotStarted it has no material.
func (s *Service) OpenHomework(ctx context.Context, user int64, id string) (Assignment, error) {
	homework, err := s.admit(ctx, user, id)
	if err != nil {
		return Assignment{Homework: homework}, err
	}
	material, err := s.detailedMaterial(ctx, homework)
	return Assignment{Homework: homework, Material: material}, err
}

func homeworkID(set string) string { return strings.TrimPrefix(set, SourceName+".") }

// Items implements [exercise.Source].
func (s *Service) Items(ctx context.Context, user int64, set string) ([]string, error) {
	homework, err := s.admit(ctx, user, homeworkID(set))
	if err != nil {
		return nil, err
	}
	materials, err := s.materials(ctx, homework.Choice)
	return materials[0].Items, err
}

// Item implements [exercise.Source].
func (s *Service) Item(ctx context.Context, ref exercise.Ref, round int) (exercise.Item, error) {
	homework, err := s.admit(ctx, ref.User, homeworkID(ref.Set))
	if err != nil {
		return exercise.Item{}, err
	}
	original := exercise.Ref{User: ref.User, Set: homework.Set, Item: ref.Item}
	if _, isCoachSet := homework.CoachSet(); isCoachSet {
		return s.Sets.AssignedItem(ctx, original, round)
	}
	if !slices.Contains(fromPath(homework.Choice).Items, ref.Item) {
		return exercise.Item{}, store.ErrNotFound
	}
	if homework.Set == learn.Set {
		// Somebody who is learning how a piece moves may need a hint to make any try.
		return learn.Source{}.Item(ctx, original, round)
	}
	item, err := curriculum.Source{Engines: s.Sets.Engines}.Item(ctx, original, round)
	item.Strict = true
	return item, err
}

// Progressed implements [exercise.WatchedSource]. An exercise of the path that is solved
// as homework counts on the path too.
func (s *Service) Progressed(ctx context.Context, tx *store.Tx, ref exercise.Ref, progress exercise.Progress) error {
	homework, err := findHomework(ctx, tx, `h.id = ?`, homeworkID(ref.Set))
	if err != nil {
		return err
	}
	tx.Announce(WorkTopic(homework.ID))
	if !progress.Solved() {
		return nil
	}
	tx.Announce(Topic(homework.Class))
	if _, isCoachSet := homework.CoachSet(); isCoachSet {
		return nil
	}
	return exercise.MarkSolved(ctx, tx, exercise.Ref{User: ref.User, Set: homework.Set, Item: ref.Item}, s.Now())
}
