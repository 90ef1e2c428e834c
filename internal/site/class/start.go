package class

import (
	"context"
	"errors"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// startJob tells the pupils of homework when it starts.
const startJob jobs.Kind = "homework-start"

func (h Homework) started(now time.Time) notify.Event {
	return notify.Event{Kind: notify.HomeworkStarted, Subject: h.ID, At: now, Other: h.Coach}
}

func (h Homework) changed(now time.Time) notify.Event {
	return notify.Event{Kind: notify.HomeworkChanged, Subject: h.ID, At: now}
}

// followDates tells the pupils once of homework that has started, and arranges that for one that has not.
func (s *Service) followDates(ctx context.Context, tx *store.Tx, homework Homework) error {
	now := s.Now()
	pupils, err := usersIn(ctx, tx, homework.Class)
	if err != nil {
		return err
	}
	hasStarted := homework.HasStarted(now)
	if hasStarted && !homework.announced {
		notify.Tell(ctx, tx, homework.started(now), pupils...)
	} else {
		notify.Add(ctx, tx, homework.changed(now), pupils...)
	}
	if _, err := tx.Exec(ctx, `UPDATE homework SET announced = ? WHERE id = ?`, hasStarted, homework.ID); err != nil || hasStarted {
		return err
	}
	if err := s.retractStart(ctx, tx, pupils, homework.ID); err != nil {
		return err
	}
	// A job that is there already may be waiting for a later start.
	if err := jobs.Drop(ctx, tx, startJob, homework.ID); err != nil {
		return err
	}
	return jobs.Add(ctx, tx, startJob, homework.ID)
}

func (s *Service) retractStart(ctx context.Context, tx *store.Tx, users []int64, homework ...string) error {
	return notify.RetractAmong(ctx, s.DB, tx, homework, notify.HomeworkStarted, s.Now(), users...)
}

// StartWorker returns the worker that waits for each start.
func (s *Service) StartWorker() jobs.Worker {
	return jobs.Worker{Kind: startJob, Do: func(ctx context.Context, lease *jobs.Lease) error {
		var wait time.Duration
		err := s.write(ctx, func(tx *store.Tx) error {
			homework, err := findHomework(ctx, tx, `h.id = ? AND NOT h.announced`, lease.Subject)
			if err != nil {
				return err
			}
			if wait = homework.Start.Sub(s.Now()); wait > 0 {
				return nil
			}
			tx.Announce(Topic(homework.Class))
			return s.followDates(ctx, tx, homework)
		})
		switch {
		case errors.Is(err, store.ErrNotFound):
			return nil
		case err == nil && wait > 0:
			return jobs.Later{Wait: wait}
		default:
			return err
		}
	}}
}
