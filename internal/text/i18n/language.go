// Package i18n holds the text that users see, in every language of the site.
//
// Messages live in messages/AREA.TAG.toml. A message's id is the area, a dot
// and its key, so `resign` in game.en.toml is "game.resign". Messages are plain
// text with placeholders such as {{.Name}}. A table of CLDR plural forms is
// one message, whose form is chosen by the argument Count.
package i18n

import (
	"log/slog"
	"slices"
	"sync"

	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
	"github.com/chuhe-xiangqi/chuhe/notation"
)

// Language translates messages into one language, and says what its readers
// are used to. Ask its fields rather than comparing its tag. It is safe for
// concurrent use.
type Language struct {
	Tag    string // BCP 47, such as "zh-Hant"
	Name   string // the language's name for itself
	Script Script

	// What readers get until they choose for themselves.
	Pieces          artwork.PieceSet
	Notation        notation.Style // on the site
	CommandNotation notation.Style // on the command line

	catalogue  func() *catalogue
	firstRank  int                // the number of Red's back rank in the names of points
	fileLabels artwork.LabelStyle // of a board whose edges show no coordinates, or empty
}

// Script is the way in which a language is written, by its ISO 15924 code.
type Script string

// The scripts.
const (
	Latin          Script = "Latn"
	SimplifiedHan  Script = "Hans"
	TraditionalHan Script = "Hant"
	Japanese       Script = "Jpan"
)

// languages lists what the site speaks. The first is the fallback.
var languages = withCatalogues([]*Language{
	{
		Tag: "en", Name: "English", Script: Latin,
		Pieces: artwork.Pictures, Notation: notation.WXF, CommandNotation: notation.WXF,
	},
	{
		Tag: "zh-Hans", Name: "简体中文", Script: SimplifiedHan,
		Pieces: artwork.Simplified, Notation: notation.Chinese, CommandNotation: notation.Chinese,
	},
	{
		Tag: "zh-Hant", Name: "繁體中文", Script: TraditionalHan,
		Pieces: artwork.Traditional, Notation: notation.TraditionalChinese, CommandNotation: notation.TraditionalChinese,
	},
	{
		Tag: "ja", Name: "日本語", Script: Japanese,
		Pieces: artwork.Traditional, Notation: notation.TraditionalChinese, CommandNotation: notation.WXF,
	},
	{
		Tag: "et", Name: "Eesti", Script: Latin,
		Pieces: artwork.Pictures, Notation: notation.WXF, CommandNotation: notation.WXF,
	},
	{
		Tag: "vi", Name: "Tiếng Việt", Script: Latin,
		Pieces: artwork.Traditional, Notation: notation.Vietnamese, CommandNotation: notation.Vietnamese,
	},
})

// withCatalogues defers reading each catalogue, so that commands which show no
// message do not pay for it.
func withCatalogues(all []*Language) []*Language {
	for _, l := range all {
		l.catalogue = sync.OnceValue(func() *catalogue {
			loaded, err := loadCatalogue(messageFiles, l.Tag)
			if err != nil {
				slog.Error("some messages are unreadable", "language", l.Tag, "error", err)
			}
			return loaded
		})
	}
	return all
}

// English returns the language that stands in for all unsupported ones.
func English() *Language { return languages[0] }

// Languages returns every supported language, English first.
func Languages() []*Language { return slices.Clone(languages) }

// Tags returns the tags of [Languages], for enums and help texts.
func Tags() []string {
	tags := make([]string, len(languages))
	for i, l := range languages {
		tags[i] = l.Tag
	}
	return tags
}

// ReadsChinese reports whether the language's readers know Chinese characters,
// and so need no Chinese name of an opening beside their own.
func (l *Language) ReadsChinese() bool { return l.Script != Latin }

// ReadsTraditional reports whether Chinese names and moves are shown to the
// language's readers in traditional characters rather than simplified ones.
func (l *Language) ReadsTraditional() bool {
	return l.Script == TraditionalHan || l.Script == Japanese
}
