package class

import (
	"context"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// overdueFor is how long after its due date homework is still a pupil's next step.
const overdueFor = 7 * 24 * time.Hour

// ofPupil is a condition for listHomework, and takes a user.
const ofPupil = `h.class_id IN (SELECT class_id FROM class_pupils WHERE user_id = ?)`

// Assignment is homework with its material, and how far a pupil or a class has got.
type Assignment struct {
	Homework
	Material Material

	Solved   int // items, by the pupil whose list it is in
	Finished int // pupils, in a coach's list
}

// IsDone reports whether the pupil has solved every item.
func (a Assignment) IsDone() bool { return a.Solved == len(a.Material.Items) }

// describe adds the material, and counts what each user has solved, in three queries at most.
func (s *Service) describe(ctx context.Context, homework []Homework, users []int64) ([]Assignment, map[exercise.Learner]int, error) {
	if len(homework) == 0 {
		return nil, nil, nil
	}
	choices := make([]Choice, len(homework))
	for i, each := range homework {
		choices[i] = each.Choice
	}
	materials, err := s.materials(ctx, choices...)
	if err != nil {
		return nil, nil, err
	}
	assignments, items := make([]Assignment, len(homework)), map[string][]string{}
	for i, each := range homework {
		assignments[i] = Assignment{Homework: each, Material: materials[i]}
		items[each.Exercises()] = materials[i].Items
	}
	solved, err := exercise.CountSolved(ctx, s.DB, users, items)
	return assignments, solved, err
}

// Assignments returns the class's homework, with the latest due date first.
func (c *Coach) Assignments(ctx context.Context, pupils []Pupil) ([]Assignment, error) {
	homework, err := listHomework(ctx, c.service.DB, `h.class_id = ?`, c.ID)
	if err != nil {
		return nil, err
	}
	assignments, solved, err := c.service.describe(ctx, homework, usersOf(pupils))
	for i, assignment := range assignments {
		for _, pupil := range pupils {
			count := solved[exercise.Learner{User: pupil.User, Set: assignment.Exercises()}]
			if count > 0 && count == len(assignment.Material.Items) {
				assignments[i].Finished++
			}
		}
	}
	slices.Reverse(assignments)
	return assignments, err
}

// HomeworkOf returns the homework of all a pupil's classes, by due date.
func (s *Service) HomeworkOf(ctx context.Context, user int64) ([]Assignment, error) {
	return s.pupilsHomework(ctx, user, ofPupil, user)
}

func (s *Service) pupilsHomework(ctx context.Context, user int64, condition string, args ...any) ([]Assignment, error) {
	homework, err := listHomework(ctx, s.DB, condition, args...)
	if err != nil {
		return nil, err
	}
	assignments, solved, err := s.describe(ctx, homework, []int64{user})
	for i := range assignments {
		assignments[i].Solved = solved[exercise.Learner{User: user, Set: assignments[i].Exercises()}]
	}
	return assignments, err
}

// NextHomework returns the unfinished homework that a pupil should do first, if any has
// started and is not long overdue. For a user with none it takes one query.
func (s *Service) NextHomework(ctx context.Context, user int64) (next Assignment, found bool, err error) {
	now := s.Now()
	current, err := s.pupilsHomework(ctx, user, ofPupil+` AND h.starts_at <= ? AND h.due_at > ?`,
		user, store.Millis(now), store.Millis(now.Add(-overdueFor)))
	for _, assignment := range current {
		if !assignment.IsDone() {
			return assignment, true, err
		}
	}
	return Assignment{}, false, err
}
