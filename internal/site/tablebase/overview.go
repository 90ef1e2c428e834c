package tablebase

import (
	"maps"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
)

// Overview is what an organiser is told of this node's tables.
type Overview struct {
	Dir   string
	Files []endgame.Stored
	// Standard has no tables if the site builds none by itself.
	Standard Group
	Orders   []Group
	// Damaged lists the files that have been found so since the node started.
	Damaged []DamagedFile
	// Failure is one of the things that keep tables from being built, or nil.
	Failure *Failure
}

// Group is the standard set, or an ordered class with those that it leads to.
type Group struct {
	Name string
	Status
	Tables int
	Bytes  int64 // of the files that are there
}

// DamagedFile is a file that could not be believed.
type DamagedFile struct {
	Path    string
	Rebuilt bool
}

// Overview describes this node's tables.
func (s *Service) Overview() (Overview, error) {
	if !s.IsOn() {
		return Overview{}, ErrOff
	}
	s.mu.Lock()
	orders, damaged := s.orders, maps.Clone(s.damaged)
	s.mu.Unlock()

	view := Overview{Dir: s.tables.Dir(), Files: s.tables.List(), Failure: s.failureOf(s.lacking(s.wanted())...)}
	view.Standard = s.describe(standardOrder, s.standard, view.Files)
	for _, class := range standingClasses(orders) {
		view.Orders = append(view.Orders, s.describe(class.String(), material.WithSuccessors(class), view.Files))
	}
	for class, path := range damaged {
		if slices.ContainsFunc(view.Files, func(file endgame.Stored) bool { return file.Class == class }) {
			view.Damaged = append(view.Damaged, DamagedFile{path, s.tables.Has(class)})
		}
	}
	slices.SortFunc(view.Damaged, func(a, b DamagedFile) int { return strings.Compare(a.Path, b.Path) })
	return view, nil
}

func (s *Service) describe(name string, classes []material.Class, files []endgame.Stored) Group {
	group := Group{Name: name, Status: s.Status(classes...), Tables: len(classes)}
	for _, file := range files {
		if slices.Contains(classes, file.Class) {
			group.Bytes += file.Bytes
		}
	}
	return group
}
