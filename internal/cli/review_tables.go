package cli

import (
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// openTables does without them if no folder is named and the usual one cannot be read.
func (r *reviewRun) openTables(named string) (err error) {
	r.damaged = new(sync.Map)
	dir, _ := tablesFolder(named)
	r.tables, err = tablebase.OpenFolder(dir, func(damage *endgame.DamageError) { r.damaged.Store(damage, true) })
	if named == "" {
		return nil
	}
	if err == nil {
		_, err = os.Stat(named)
	}
	if err != nil {
		return fmt.Errorf("--endgames: %w", err)
	}
	return nil
}

// noteMissingTables says how to have a game's ending judged exactly, if it was not.
func (r *reviewRun) noteMissingTables(name string, game *xiangqi.Game) {
	for damage := range r.damaged.Range {
		r.walk.note("warning: %v", withRemedy(damage.(error)))
	}
	r.damaged.Clear()
	standard := endgame.StandardSet()
	for _, class := range tablebase.ClassesOf(game) {
		if slices.Contains(standard, class) && !r.tables.Has(class) {
			r.walk.note(`%s: the ending %s was judged without its table; "chuhe endgame build %[2]s" makes it`, name, class)
			return
		}
	}
}
