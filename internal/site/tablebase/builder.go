package tablebase

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"syscall"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
)

const (
	// workTopic is announced when there may be something to build or delete.
	workTopic = "endgame work"

	// lookInterval covers lost announcements, and other programs' changes to the folder.
	lookInterval = 5 * time.Second

	// maxBuilds is how often a node builds one table. More would mean a failing
	// disk, or a program with another file format in the same folder.
	maxBuilds = 3
)

// Loop returns the loop that makes this node's folder match the orders.
func (s *Service) Loop() jobs.Loop {
	return jobs.Loop{Name: "building endgame tables", Task: s.work, Every: lookInterval, Topic: workTopic, MaxBackoff: time.Minute}
}

// work fails only with the database. Other failures are kept, so as not to be repeated.
func (s *Service) work(ctx context.Context) error {
	for s.IsOn() && ctx.Err() == nil {
		if err := s.shareWants(ctx); err != nil {
			return err
		}
		if err := s.tidyFolder(ctx); err != nil {
			s.fail(material.Class{}, &Failure{Fault: BadFolder, Cause: err})
		}
		queue := s.queue()
		if len(queue) == 0 {
			break
		}
		s.buildWhileWanted(ctx, queue[0])
	}
	return nil
}

// queue lists the tables that are wanted, lacking and not known to fail.
func (s *Service) queue() []material.Class {
	return slices.DeleteFunc(s.wanted(), func(class material.Class) bool {
		return s.tables.Has(class) || s.failureOf(material.WithSuccessors(class)...) != nil
	})
}

// buildWhileWanted gives a table up if its order is withdrawn. An ordered table,
// which may take an hour, also makes way for the standard set.
func (s *Service) buildWhileWanted(ctx context.Context, class material.Class) {
	announced := make(chan struct{}, 1)
	defer s.db.Subscribe(workTopic, announced)()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		s.build(ctx, class)
	}()
	for {
		_ = s.shareWants(ctx) // the orders that are known stand while the database is away
		queue := s.queue()
		if !slices.Contains(queue, class) || s.IsStandard(queue[0]) && !s.IsStandard(class) {
			stop()
		}
		select {
		case <-ended:
			return
		case <-announced:
		case <-time.After(lookInterval):
		}
	}
}

func (s *Service) build(ctx context.Context, class material.Class) {
	plan := endgame.Plan{Steps: []endgame.Step{s.stepOf(class)}}
	if failure := s.obstacle(plan); failure != nil {
		s.fail(class, failure)
		return
	}
	began := time.Now()
	defer s.report(endgame.Progress{})
	err := s.cpu.RunLong(ctx, workTopic, func(giveWay func() error) error {
		crew := endgame.Crew{Threads: 1, Pause: func(context.Context) error { return giveWay() }}
		return s.tables.Build(ctx, plan, crew, s.report)
	})
	_, lacksAnother := errors.AsType[*endgame.MissingError](err)
	_, metDamage := errors.AsType[*endgame.DamageError](err)
	switch {
	case err == nil:
		s.log.Info("built an endgame table", "class", class.String(), "took", time.Since(began).Round(time.Millisecond))
		s.mu.Lock()
		s.builds[class]++
		s.mu.Unlock()
	case ctx.Err() != nil, lacksAnother, metDamage: // the queue now begins with another table
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		s.fail(class, &Failure{Fault: DiskFull, Cause: err})
	default:
		s.fail(class, &Failure{Fault: BadFolder, Cause: err})
	}
}

func (s *Service) obstacle(plan endgame.Plan) *Failure {
	class := plan.Steps[0].Class
	s.mu.Lock()
	builds := s.builds[class]
	s.mu.Unlock()
	if builds >= maxBuilds {
		return &Failure{Fault: DamagedAgain, Cause: fmt.Errorf("%s was built %d times, and each time it was damaged or lost", class, builds)}
	}
	return s.misfit(plan)
}

func (s *Service) report(progress endgame.Progress) {
	s.mu.Lock()
	s.building = progress
	s.mu.Unlock()
	s.db.Announce(Topic)
}

// fail gives up on a class, or on all if the folder is at fault.
func (s *Service) fail(class material.Class, failure *Failure) {
	s.mu.Lock()
	isNews := s.halt == nil
	if failure.Fault == BadFolder {
		s.halt = failure
	} else {
		s.failures[class] = failure
	}
	s.mu.Unlock()
	if isNews {
		s.log.Error("endgame tables cannot be built; mend the cause, and try again from the admin page",
			"folder", s.tables.Dir(), "fault", string(failure.Fault), "error", failure.Cause)
		s.db.Announce(Topic)
	}
}
