package class

import (
	"context"
	"errors"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/teach"
)

// MaxYearsAhead bounds a due date, and so catches a mistyped year.
const MaxYearsAhead = 2

// Reasons for refusing homework.
var (
	ErrTooMuchHomework = errors.New("the class has too much homework")
	ErrDueBeforeStart  = errors.New("homework must be due after its start")
	ErrDuePast         = errors.New("new homework must be due in the future")
	ErrDueFar          = errors.New("the due date is too far ahead")
)

// Homework is material that a class is to work through.
type Homework struct {
	ID        string
	Class     string
	ClassName string
	Coach     int64
	Choice
	Dates

	announced bool
}

// Dates say when homework opens and when it is due. It stays open after that.
type Dates struct{ Start, Due time.Time }

// Exercises returns the ID of the set of exercises in which the pupils work.
func (h Homework) Exercises() string { return SourceName + "." + h.ID }

// Address returns the path of the pupils' page.
func (h Homework) Address() string { return "/homework/" + h.ID }

// HasStarted reports whether pupils can open it.
func (d Dates) HasStarted(now time.Time) bool { return !now.Before(d.Start) }

// listHomework returns the homework that fits a condition on h and its class c, by due date.
func listHomework(ctx context.Context, from store.Querier, condition string, args ...any) ([]Homework, error) {
	scan := func(row store.Scanner) (h Homework, err error) {
		err = row.Scan(&h.ID, &h.Class, &h.ClassName, &h.Coach, &h.Set, &h.Chapter, store.Time(&h.Start), store.Time(&h.Due), &h.announced)
		return h, err
	}
	return store.All(ctx, from, scan, `SELECT h.id, c.id, c.name, c.coach_id, h.set_id, h.chapter, h.starts_at, h.due_at, h.announced
		FROM homework h JOIN classes c ON c.id = h.class_id WHERE `+condition+` ORDER BY h.due_at, h.starts_at, h.id`, args...)
}

func findHomework(ctx context.Context, from store.Querier, condition string, args ...any) (Homework, error) {
	found, err := listHomework(ctx, from, condition, args...)
	if err != nil {
		return Homework{}, err
	}
	if len(found) == 0 {
		return Homework{}, store.ErrNotFound
	}
	return found[0], nil
}

// AsCoachOfHomework is AsCoach for the class that has a piece of homework.
func (s *Service) AsCoachOfHomework(ctx context.Context, user *store.User, id string) (*Coach, Homework, error) {
	homework, err := findHomework(ctx, s.DB, `h.id = ?`, id)
	if err != nil {
		return nil, Homework{}, err
	}
	coach, err := s.AsCoach(ctx, user, homework.Class)
	if err != nil {
		return nil, Homework{}, err
	}
	return coach, homework, nil
}

// checked returns the dates as they are stored. No start means now.
func (d Dates) checked(now time.Time) (Dates, error) {
	if d.Start.IsZero() {
		d.Start = now
	}
	d.Start, d.Due = d.Start.Truncate(time.Millisecond).UTC(), d.Due.Truncate(time.Millisecond).UTC()
	switch {
	case !d.Due.After(d.Start):
		return d, ErrDueBeforeStart
	case d.Due.After(now.AddDate(MaxYearsAhead, 0, 0)):
		return d, ErrDueFar
	default:
		return d, nil
	}
}

// sameAs allows for a start that was left out, and so is a little later in a request that is sent again.
func (d Dates) sameAs(other Dates, now time.Time) bool {
	return d.Due.Equal(other.Due) && (d.Start.Equal(other.Start) || d.HasStarted(now) && other.HasStarted(now))
}

// Assign sets homework. If the class has the same material with the same dates, it returns that.
func (c *Coach) Assign(ctx context.Context, choice Choice, dates Dates) (assigned Homework, err error) {
	now := c.service.Now()
	if !dates.Due.After(now) {
		return Homework{}, ErrDuePast
	}
	if dates, err = dates.checked(now); err != nil {
		return Homework{}, err
	}
	err = c.write(ctx, func(tx *store.Tx) error {
		if err := c.requireAssignable(ctx, tx, choice); err != nil {
			return err
		}
		others, err := listHomework(ctx, tx, `h.class_id = ?`, c.ID)
		if err != nil {
			return err
		}
		for _, other := range others {
			if other.Choice == choice && other.sameAs(dates, c.service.Now()) {
				assigned = other
				return nil
			}
		}
		if len(others) >= MaxHomework {
			return ErrTooMuchHomework
		}
		assigned = Homework{ID: newID(), Class: c.ID, ClassName: c.Name, Coach: c.Coach, Choice: choice, Dates: dates}
		_, err = tx.Exec(ctx, `INSERT INTO homework (id, class_id, set_id, chapter, starts_at, due_at, announced)
			VALUES (?, ?, ?, ?, ?, ?, FALSE)`, assigned.ID, c.ID, choice.Set, choice.Chapter, store.Millis(dates.Start), store.Millis(dates.Due))
		if err != nil {
			return err
		}
		return c.service.followDates(ctx, tx, assigned)
	})
	return assigned, err
}

// Reschedule gives homework other dates. Whether a solve was late follows the new ones.
func (c *Coach) Reschedule(ctx context.Context, id string, dates Dates) (homework Homework, err error) {
	err = c.write(ctx, func(tx *store.Tx) error {
		if homework, err = findHomework(ctx, tx, `h.id = ? AND h.class_id = ?`, id, c.ID); err != nil {
			return err
		}
		if dates.Start.IsZero() {
			dates.Start = homework.Start
		}
		if homework.Dates, err = dates.checked(c.service.Now()); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `UPDATE homework SET starts_at = ?, due_at = ? WHERE id = ?`,
			store.Millis(homework.Start), store.Millis(homework.Due), id)
		if err != nil {
			return err
		}
		return c.service.followDates(ctx, tx, homework)
	})
	return homework, err
}

// Withdraw deletes homework, with the pupils' work on it.
func (c *Coach) Withdraw(ctx context.Context, id string) error {
	return c.write(ctx, func(tx *store.Tx) error {
		return c.service.deleteHomework(ctx, tx, `h.id = ? AND h.class_id = ?`, id, c.ID)
	})
}

// FollowDeletion is the hook for a coach's set or item that is deleted. Homework that was
// made from the set goes with it, and the work at an item goes with that.
func (s *Service) FollowDeletion(ctx context.Context, tx *store.Tx, set, item string) error {
	if err := lockClasses(ctx, tx); err != nil {
		return err
	}
	if item == "" {
		return s.deleteHomework(ctx, tx, `h.set_id = ?`, teach.ExerciseSet(set))
	}
	affected, err := listHomework(ctx, tx, `h.set_id = ?`, teach.ExerciseSet(set))
	if err != nil {
		return err
	}
	for _, homework := range affected {
		tx.Announce(Topic(homework.Class))
		pupils, err := usersIn(ctx, tx, homework.Class)
		if err != nil {
			return err
		}
		notify.Add(ctx, tx, homework.changed(s.Now()), pupils...)
		if err := exercise.DropItem(ctx, tx, homework.Exercises(), item); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) deleteHomework(ctx context.Context, tx *store.Tx, condition string, args ...any) error {
	doomed, err := listHomework(ctx, tx, condition, args...)
	if err != nil {
		return err
	}
	for _, homework := range doomed {
		tx.Announce(Topic(homework.Class))
		pupils, err := usersIn(ctx, tx, homework.Class)
		if err != nil {
			return err
		}
		notify.Add(ctx, tx, homework.changed(s.Now()), pupils...)
		if err := s.retractStart(ctx, tx, pupils, homework.ID); err != nil {
			return err
		}
		if err := jobs.Drop(ctx, tx, startJob, homework.ID); err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, `DELETE FROM homework WHERE id = ?`, homework.ID); err != nil {
			return err
		}
		if err := exercise.DropSet(ctx, tx, homework.Exercises()); err != nil {
			return err
		}
	}
	return nil
}
