package ecco

import (
	"slices"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

// Name returns the opening's name in a language, or "" if the code is not assigned.
func (c Code) Name(language *i18n.Language) string { return namesByLanguage[language.Tag]()[c] }

var namesByLanguage = func() map[string]func() map[Code]string {
	all := map[string]func() map[Code]string{}
	for _, language := range i18n.Languages() {
		all[language.Tag] = sync.OnceValue(func() map[Code]string {
			names := map[Code]string{}
			for code, name := range builtIn().names {
				names[code] = name.in(language)
			}
			return names
		})
	}
	return all
}()

// A name holds the keys of its words, part by part.
type name struct {
	redSystem, blackSystem []string
	red, black, both       []string // the variation
}

// with returns the name as a line of the catalogue changes it.
func (n name) with(words []string) name {
	parts := map[string]*[]string{"vs": &n.blackSystem, "red": &n.red, "black": &n.black, "then": &n.both}
	part, continues := &n.redSystem, false
	for _, word := range words {
		switch {
		case parts[word] != nil:
			part, continues = parts[word], false
		case word == "+":
			continues = true
		case continues:
			*part = append(slices.Clip(*part), word) // the parent keeps its own
		default:
			*part, continues = []string{word}, true
		}
	}
	return n
}

func (n name) in(language *i18n.Language) string {
	text := system(language, n.redSystem)
	if n.blackSystem != nil {
		text = language.T("ecco.versus", "Red", text, "Black", system(language, n.blackSystem))
	}
	if variation := n.variation(language); variation != "" {
		text = language.T("ecco.variation.of", "Opening", text, "Variation", variation)
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

func (n name) variation(language *i18n.Language) string {
	red, black := list(language, n.red), list(language, n.black)
	switch {
	case red != "" && black != "":
		return language.T("ecco.variation.each", "Red", red, "Black", black)
	case red != "":
		return language.T("ecco.variation.red", "Red", red)
	case black != "":
		return language.T("ecco.variation.black", "Black", black)
	default:
		return list(language, n.both)
	}
}

// system words one side's set-up. Its first word is the chief one, and the others are details.
func system(language *i18n.Language, words []string) string {
	if turn := slices.Index(words, "into"); turn >= 0 {
		return language.T("ecco.into", "First", system(language, words[:turn]), "Then", system(language, words[turn+1:]))
	}
	if len(words) == 1 {
		return list(language, words)
	}
	return language.T("ecco.with", "System", list(language, words[:1]), "Details", list(language, words[1:]))
}

func list(language *i18n.Language, words []string) (text string) {
	for i, key := range words {
		switch word := language.T("ecco.word." + key); i {
		case 0:
			text = word
		case len(words) - 1:
			text = language.T("ecco.list.last", "First", text, "Last", word)
		default:
			text = language.T("ecco.list.next", "First", text, "Next", word)
		}
	}
	return text
}
