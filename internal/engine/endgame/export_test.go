package endgame

import (
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/retrograde"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

var EachPosition = eachPosition

func (t *Tables) Path(class material.Class) string { return t.path(class) }

func (t *Tables) Section(class material.Class, measure retrograde.Measure, turn board.Color) ([]retrograde.Value, error) {
	return t.section(class, measure, turn, nil)
}

// Falsify rewrites a table with sound checksums, after change has been at its first section.
func (t *Tables) Falsify(class material.Class, change func([]retrograde.Value)) error {
	layout := material.NewLayout(class)
	everywhere := make([]board.Bitboard, layout.Frames)
	for frame := range everywhere {
		everywhere[frame] = board.Everywhere()
	}
	var blocks [][]byte
	for section := range sections {
		values, err := t.section(class, retrograde.Measure(section/2), board.Color(section%2), nil)
		if err != nil {
			return err
		}
		if section == 0 {
			change(values)
		}
		for block := range blocksPerSection(layout) {
			blocks = append(blocks, packBlock(layout, values, everywhere, block))
		}
	}
	if err := writeFile(t.path(class), class, blocks); err != nil {
		return err
	}
	return t.Refresh()
}
