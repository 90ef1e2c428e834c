package tablebase

import (
	"cmp"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
)

// Topic is announced whenever a Status may have changed.
const Topic = "endgame tables"

// State says whether a class can be looked up on this node.
type State string

// The states.
const (
	Ready    State = "ready"
	Building State = "building" // or waiting for its turn
	Missing  State = "missing"  // and nobody has asked for it
	Failed   State = "failed"   // until an organiser tries again, or the node restarts
)

// Fault is why tables cannot be built. Its text is the message tables.fault.FAULT.
type Fault string

// The faults.
const (
	BadFolder    Fault = "bad-folder"
	DiskFull     Fault = "disk-full"
	NoMemory     Fault = "no-memory"
	DamagedAgain Fault = "damaged-again"
)

// Failure is a fault with the system's own words for it.
type Failure struct {
	Fault Fault
	Cause error
	// Needed is the bytes of memory or disk for which there is no room, if that is known.
	Needed int64
}

func (f *Failure) Error() string { return f.Cause.Error() }

// Status is how things stand with a class and all that it leads to.
type Status struct {
	State State
	// Percent is the share of the work that is done, while it is being built.
	Percent int
	// Fault is set if it has failed.
	Fault Fault
}

// IsStandard reports whether a class is one that Want has built.
func (s *Service) IsStandard(class material.Class) bool { return slices.Contains(s.standard, class) }

// Want returns a class's status. If it is in the standard set and not there, every
// node first sets about building the set, and this one begins with that class.
// It is cheap, and does not wait for the database.
func (s *Service) Want(class material.Class) Status {
	s.await(class)
	return s.Status(class)
}

func (s *Service) await(class material.Class) {
	if !s.IsStandard(class) || s.Has(class) {
		return
	}
	s.mu.Lock()
	isNew := !slices.Contains(s.awaited, class)
	if isNew {
		s.awaited = append(s.awaited, class)
	}
	s.mu.Unlock()
	if isNew {
		s.db.Announce(workTopic)
	}
}

// Status says how things stand with some classes together, and starts nothing.
func (s *Service) Status(classes ...material.Class) Status {
	if !s.IsOn() || slices.ContainsFunc(classes, material.Class.IsTooLarge) {
		return Status{State: Missing}
	}
	needed := material.WithSuccessors(classes...)
	lacking := s.lacking(needed)
	if len(lacking) == 0 {
		return Status{State: Ready}
	}
	wanted := s.wanted()
	for _, class := range lacking {
		if !slices.Contains(wanted, class) {
			return Status{State: Missing}
		}
	}
	if failure := s.failureOf(lacking...); failure != nil {
		return Status{State: Failed, Fault: failure.Fault}
	}
	return Status{State: Building, Percent: s.percentBuilt(needed, lacking)}
}

// StandardStatus is the Status of the whole standard set.
func (s *Service) StandardStatus() Status { return s.Status(s.standard...) }

func (s *Service) lacking(classes []material.Class) []material.Class {
	return slices.DeleteFunc(slices.Clone(classes), s.tables.Has)
}

func (s *Service) percentBuilt(needed, lacking []material.Class) int {
	s.mu.Lock()
	building := s.building
	s.mu.Unlock()
	var done, all int64
	for _, class := range needed {
		entries := s.stepOf(class).Entries
		all += entries
		if !slices.Contains(lacking, class) {
			done += entries
		} else if class == building.Class {
			done += building.Entries
		}
	}
	return min(int(100*done/all), 99)
}

// failureOf returns what keeps any of some classes from being built, or nil.
func (s *Service) failureOf(classes ...material.Class) *Failure {
	s.mu.Lock()
	defer s.mu.Unlock()
	failure := s.halt
	for _, class := range classes {
		failure = cmp.Or(failure, s.failures[class])
	}
	return failure
}

// wanted lists the classes that this node should have, in the order of building.
func (s *Service) wanted() []material.Class {
	s.mu.Lock()
	defer s.mu.Unlock()
	classes := slices.Clone(s.awaited)
	for _, stored := range s.tables.List() {
		if !s.tables.Has(stored.Class) {
			classes = append(classes, stored.Class) // damaged
		}
	}
	if len(s.awaited) > 0 || slices.ContainsFunc(s.orders, order.isStandard) {
		classes = append(classes, s.standard...)
	}
	return material.WithSuccessors(append(classes, standingClasses(s.orders)...)...)
}
