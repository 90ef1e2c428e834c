package tablebase

import (
	"context"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
)

// withdrawalLag is how long after a withdrawal a node may still finish a table
// for the order. A later file was built by a command, and stays.
const withdrawalLag = time.Minute

// tidyFolder notices other programs' changes, deletes the tables of withdrawn
// orders, and checks each file that is new to this node.
func (s *Service) tidyFolder(ctx context.Context) error {
	if err := s.tables.Refresh(); err != nil {
		return err
	}
	for _, stored := range s.tables.List() {
		if !s.checked[stored] && ctx.Err() == nil {
			s.checked[stored] = true
			_ = s.tables.Check(stored.Class) // damage is reported through noteDamage
			s.db.Announce(Topic)
		}
	}
	s.mu.Lock()
	orders := s.orders
	s.mu.Unlock()
	for _, each := range orders {
		if class, ok := each.class(); ok && each.withdrawnAt != 0 && !s.cleared[each] {
			s.cleared[each] = true
			if err := s.deleteUnneeded(class, time.UnixMilli(each.withdrawnAt), standingClasses(orders)); err != nil {
				return err
			}
		}
	}
	return nil
}

// deleteUnneeded deletes a withdrawn class and those that it leads to, unless the
// standard set, a standing order or any other file needs them.
func (s *Service) deleteUnneeded(withdrawn material.Class, when time.Time, standing []material.Class) error {
	defer s.db.Announce(Topic)
	forOrder := material.WithSuccessors(withdrawn)
	kept := slices.Concat(s.standard, standing)
	var candidates []endgame.Stored
	for _, stored := range s.tables.List() {
		if slices.Contains(forOrder, stored.Class) && stored.Built.Before(when.Add(withdrawalLag)) {
			candidates = append(candidates, stored)
		} else {
			kept = append(kept, stored.Class)
		}
	}
	kept = material.WithSuccessors(kept...)
	for _, stored := range candidates {
		if slices.Contains(kept, stored.Class) {
			continue
		}
		if err := s.tables.Remove(stored.Class); err != nil {
			return err
		}
	}
	return nil
}
