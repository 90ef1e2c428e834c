package engine

import (
	"fmt"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
)

// Tables is a folder of endgame tables, as "chuhe endgame build" makes them.
// Searches that are given it in their [Limits] play those endings perfectly.
// Any number of engines may share one, and it keeps at most 64 MB of the tables
// in memory. The zero value has no tables.
type Tables struct {
	folder *endgame.Tables
}

// OpenTables uses the tables in a folder, and those that are added to it later.
// A damaged file is not used. If onDamage is not nil, the search that first meets
// such a file calls it, on any of its threads, with an error that names the file.
func OpenTables(dir string, onDamage func(error)) (*Tables, error) {
	folder, err := endgame.Open(dir, onDamage)
	if err != nil {
		return nil, fmt.Errorf("engine: %w", err)
	}
	return &Tables{folder}, nil
}

func (t *Tables) current() *endgame.Tables {
	if t == nil || t.folder == nil {
		return nil
	}
	t.folder.RefreshIfStale()
	return t.folder
}
