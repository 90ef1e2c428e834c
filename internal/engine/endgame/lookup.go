package endgame

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/retrograde"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// cachedBlocks bounds the unpacked blocks that are kept, at 64 MB.
const cachedBlocks = 512

// blockSlot holds a block's values while they are cached.
type blockSlot = atomic.Pointer[[]retrograde.Value]

// cache empties the slot that was filled longest ago. Readers need no lock.
type cache struct {
	mutex  sync.Mutex
	filled [cachedBlocks]*blockSlot
	next   int
}

func (c *cache) fill(slot *blockSlot, values *[]retrograde.Value) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if oldest := c.filled[c.next]; oldest != nil {
		oldest.Store(nil)
	}
	slot.Store(values)
	c.filled[c.next], c.next = slot, (c.next+1)%cachedBlocks
}

// value looks a legal position up.
func (t *Tables) value(p *board.Position, measure retrograde.Measure) (retrograde.Value, error) {
	class, swapped := material.Of(p)
	if class.IsDead() {
		return 0, nil
	}
	table, f, err := t.open(class)
	if err != nil {
		return 0, err
	}
	turn, points := p.Turn(), f.PointsIn(p, swapped)
	if swapped {
		turn = turn.Other()
	}
	entry := f.Locate(&points)
	inSection := entry / blockEntries
	block := f.firstBlock(measure, turn) + inSection

	values := f.unpacked[block].Load()
	if values == nil {
		values = new(make([]retrograde.Value, min(blockEntries, f.Entries()-inSection*blockEntries)))
		if err := f.unpack(block, *values); err != nil {
			return 0, t.blame(table, err)
		}
		t.cache.fill(&f.unpacked[block], values)
	}
	return (*values)[entry%blockEntries], nil
}

// section unpacks all of a class's values for one measure and side to move, reusing a buffer.
func (t *Tables) section(class material.Class, measure retrograde.Measure, turn board.Color, buffer []retrograde.Value) ([]retrograde.Value, error) {
	table, f, err := t.open(class)
	if err != nil {
		return nil, err
	}
	values := slices.Grow(buffer[:0], f.Entries())[:f.Entries()]
	return values, t.blame(table, f.unpack(f.firstBlock(measure, turn), values))
}
