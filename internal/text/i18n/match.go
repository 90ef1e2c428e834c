package i18n

import (
	"strings"

	"golang.org/x/text/language"
)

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
