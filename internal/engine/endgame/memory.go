package endgame

import (
	"context"
	"maps"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/retrograde"
)

// InMemory returns tables that have no folder, and hold only what [Tables.Solve] adds.
func InMemory() *Tables {
	t := &Tables{}
	t.listed.Store(&map[material.Class]*table{})
	return t
}

// Solve adds a class to tables that are in memory, with those that it leads to.
// It works on the caller's thread, so it suits only small classes.
func (t *Tables) Solve(ctx context.Context, class material.Class) error {
	if t.Has(class) {
		return nil
	}
	t.listing.Lock()
	defer t.listing.Unlock()
	for _, needed := range material.WithSuccessors(class) {
		if t.Has(needed) {
			continue
		}
		blocks, err := t.solve(ctx, needed, Crew{Threads: 1}, func(retrograde.Measure) {})
		if err != nil {
			return err
		}
		f := &file{Layout: material.NewLayout(needed), inMemory: blocks, unpacked: make([]blockSlot, len(blocks))}
		listed := maps.Clone(*t.listed.Load())
		listed[needed] = &table{class: needed, index: func() (*file, error) { return f, nil }}
		t.listed.Store(&listed)
	}
	return nil
}
