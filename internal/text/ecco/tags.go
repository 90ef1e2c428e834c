package ecco

import (
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/record"
)

// SetTags makes a record's tags ECCO and Opening those of its main line. A record
// that has no code is left with neither.
func SetTags(game *record.Game, language *i18n.Language) {
	var code Code
	if start, err := game.Start.Position(); err == nil {
		code = Classify(start, game.MainLine())
	}
	game.Tags = slices.DeleteFunc(game.Tags, func(tag record.Tag) bool {
		return strings.EqualFold(tag.Name, "ECCO") || strings.EqualFold(tag.Name, "Opening")
	})
	game.Tags.Set("ECCO", string(code))
	game.Tags.Set("Opening", code.Name(language))
}
