package cli

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func (r *reviewRun) openTables(flag endgamesFlag) error {
	dir, err := flag.folderToRead()
	if err != nil {
		return err
	}
	r.damage = new(damageNotes)
	r.tables, err = tablebase.OpenFolder(dir, func(damage *endgame.DamageError) { r.damage.add(damage) })
	return err
}

// noteMissingTables says how to have a game's ending judged exactly, if it was not.
func (r *reviewRun) noteMissingTables(name string, game *xiangqi.Game) {
	r.damage.flush(r.walk.note)
	standard := endgame.StandardSet()
	for _, class := range tablebase.ClassesOf(game) {
		if slices.Contains(standard, class) && !r.tables.Has(class) {
			r.walk.note(`%s: the ending %s was judged without its table; "chuhe endgame build %[2]s" makes it`, name, class)
			return
		}
	}
}
