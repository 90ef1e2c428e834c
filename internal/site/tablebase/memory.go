package tablebase

import (
	"context"
	"fmt"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// maxMemoryEntries is the size of the largest class that Memory solves, such as KR-KAABB.
const maxMemoryEntries = 600_000

// Memory solves small classes when they are first needed. It has no files, so it works
// at once on a new site, and on one whose tables are switched off.
type Memory struct{ folder Folder }

// NewMemory returns a Memory that has solved nothing yet.
func NewMemory() *Memory { return &Memory{Folder{tables: endgame.InMemory()}} }

// For returns tables that have a position, and all that can follow from it. They
// are for looking up only, and not for a searcher.
func (m *Memory) For(ctx context.Context, position xiangqi.Position) (*Folder, error) {
	class := ClassOf(position)
	if !m.folder.tables.Has(class) && endgame.StepOf(class).Entries > maxMemoryEntries {
		return nil, fmt.Errorf("%w: %s is too large to solve at once", ErrNoTable, class)
	}
	return &m.folder, m.folder.tables.Solve(ctx, class)
}
