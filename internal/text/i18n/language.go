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
	"strings"
	"sync"

	"golang.org/x/text/language"
)

// Language translates messages into one language. It is safe for concurrent use.
type Language struct {
	Tag  string // BCP 47, such as "zh-Hant"
	Name string // the language's name for itself

	catalogue func() *catalogue
	firstRank int // the number of Red's back rank in the names of points
}

// languages lists what the site speaks. The first is the fallback.
var languages = []*Language{
	newLanguage("en", "English"),
	newLanguage("zh-Hans", "简体中文"),
	newLanguage("zh-Hant", "繁體中文"),
	newLanguage("ja", "日本語"),
	newLanguage("et", "Eesti"),
	newLanguage("vi", "Tiếng Việt"),
}

// newLanguage defers reading the catalogue, so that commands which show no
// message do not pay for it.
func newLanguage(tag, name string) *Language {
	load := func() *catalogue {
		loaded, err := loadCatalogue(messageFiles, tag)
		if err != nil {
			slog.Error("some messages are unreadable", "language", tag, "error", err)
		}
		return loaded
	}
	return &Language{Tag: tag, Name: name, catalogue: sync.OnceValue(load)}
}

// English returns the language that stands in for all unsupported ones.
func English() *Language { return languages[0] }

// Languages returns every supported language, English first.
func Languages() []*Language { return slices.Clone(languages) }

// Lookup returns the language that serves one tag: "et", "zh-TW" or a POSIX
// locale such as "ja_JP.UTF-8".
func Lookup(tag string) (*Language, bool) {
	for _, l := range languages {
		if l.Tag == tag {
			return l, true
		}
	}
	tag, _, _ = strings.Cut(tag, ".")
	parsed, err := language.Parse(tag)
	if err != nil {
		return nil, false
	}
	return serving(parsed)
}

// maxPreferenceBytes is far above what browsers send; the rest is not read.
const maxPreferenceBytes = 512

// Match returns the language for the first preference that names a supported
// one, or English. A preference is a tag or an Accept-Language header; empty
// and malformed ones are passed over.
func Match(preferences ...string) *Language {
	for _, preference := range preferences {
		if l, ok := matchPreference(preference); ok {
			return l
		}
	}
	return English()
}

func matchPreference(preference string) (*Language, bool) {
	if len(preference) > maxPreferenceBytes {
		lastComma := strings.LastIndexByte(preference[:maxPreferenceBytes], ',')
		preference = preference[:max(lastComma, 0)]
	}
	if !strings.ContainsAny(preference, ",;") {
		return Lookup(strings.TrimSpace(preference))
	}
	// Entries are parsed singly because the library refuses a whole header
	// over one tag that it does not know.
	var best *Language
	var bestWeight float32
	for entry := range strings.SplitSeq(preference, ",") {
		tags, weights, err := language.ParseAcceptLanguage(entry)
		if err != nil || len(tags) == 0 || weights[0] <= bestWeight {
			continue
		}
		if l, ok := serving(tags[0]); ok {
			best, bestWeight = l, weights[0]
		}
	}
	return best, best != nil
}

// serving finds the language with the tag's base and likely script, which
// sends zh-TW, zh-HK and zh-MO to zh-Hant.
func serving(tag language.Tag) (*Language, bool) {
	base, confidence := tag.Base()
	if confidence != language.Exact {
		return nil, false
	}
	name := base.String()
	if name == "yue" || name == "cmn" {
		name = "zh" // Cantonese and Mandarin share the written language
	}
	script, _ := tag.Script()
	nameWithScript := name + "-" + script.String()
	for _, l := range languages {
		if l.Tag == name || l.Tag == nameWithScript {
			return l, true
		}
	}
	return nil, false
}
