// Package fold reduces the spellings of a name to one, for comparing and
// searching. Its result is never shown.
package fold

import (
	_ "embed"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

//go:generate go run ./genvariants /usr/share/unicode/Unihan_Variants.txt.bz2 variants.txt

// Each line holds the forms of one character. The data is Unicode's, and the
// file carries its notice.
//
//go:embed variants.txt
var variantLines string

var commonForm = sync.OnceValue(func() map[rune]rune {
	forms := map[rune]rune{'đ': 'd'} // the one Vietnamese letter that does not decompose
	for line := range strings.Lines(variantLines) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		variants := []rune(strings.TrimSpace(line))
		for _, variant := range variants {
			forms[variant] = variants[0]
		}
	}
	return forms
})

// Words returns the runs of letters and digits in text, with no difference of
// case, width or accent, and none between simplified and traditional characters.
func Words(text string) []string {
	forms := commonForm()
	return strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			r = unicode.ToLower(r)
			if form, ok := forms[r]; ok {
				return form
			}
			return r
		case unicode.Is(unicode.Mn, r):
			return -1
		default:
			return ' '
		}
	}, norm.NFKD.String(text)))
}

// Text returns Words joined, since records space out short names: 呂　欽.
func Text(text string) string { return strings.Join(Words(text), "") }

// Forms returns the part of the table of variants that a search in text can need:
// every character that Words changes into one of text's, with what it becomes.
func Forms(text string) map[string]string {
	present := map[rune]bool{}
	for _, r := range Text(text) {
		present[r] = true
	}
	forms := map[string]string{}
	for variant, common := range commonForm() {
		if present[common] && variant != common {
			forms[string(variant)] = string(common)
		}
	}
	return forms
}
