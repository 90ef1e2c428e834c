package club

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mtibben/confusables"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

const (
	// MaxNameLength is in characters, after normalising.
	MaxNameLength = 30

	// maxMarks is enough for any script, and keeps a name within its line.
	maxMarks = 4

	namePunctuation = " -_.'·・"
	nonJoiner       = '\u200c'
	joiner          = '\u200d'
	viramaClass     = 9
)

// Reasons for refusing a name.
var (
	ErrNameLength = fmt.Errorf("a name has at most %d characters, and at least one letter or digit", MaxNameLength)
	ErrNameTaken  = errors.New("that name, or one that looks like it, is taken")
)

// CharacterError names a character that cannot stand where it does in a name.
type CharacterError struct{ Character rune }

func (e *CharacterError) Error() string {
	return fmt.Sprintf("a name cannot hold %q (%U) there", e.Character, e.Character)
}

// name is a member's name with the keys that make it unique.
//
// Looking alike and differing only in case are separate relations, and neither
// order of applying them finds every pair: "ALICE" is "alice" only if case is
// folded first, and "aIice" looks like it only if case is folded last.
type name struct {
	text         string // as it is shown
	key          string // finds the account, in any case
	lowerShape   string // how it looks in lower case
	writtenShape string // how it looks as written
}

func parseName(typed string) (name, error) {
	text := normaliseName(typed)
	if err := checkCharacters(text); err != nil {
		return name{}, err
	}
	if utf8.RuneCountInString(text) > MaxNameLength || !strings.ContainsFunc(text, isAlphanumeric) {
		return name{}, ErrNameLength
	}
	parsed := describeName(text)
	if parsed.reserved() {
		return name{}, ErrNameTaken
	}
	return parsed, nil
}

func describeName(text string) name {
	visible := norm.NFKC.String(strings.Map(dropInvisible, text))
	return name{
		text:         text,
		key:          foldCase(visible),
		lowerShape:   confusables.Skeleton(foldCase(visible)),
		writtenShape: confusables.Skeleton(foldCase(confusables.Skeleton(visible))),
	}
}

// NameKey returns the same text for all ways to type one name.
func NameKey(typed string) string { return describeName(normaliseName(typed)).key }

func foldCase(text string) string { return norm.NFKC.String(cases.Fold().String(text)) }

// normaliseName undoes what keyboards and pasting do to a name: full-width
// letters, loose accents, curly apostrophes, stray spaces, invisible characters.
func normaliseName(typed string) string {
	var kept []rune
	for _, r := range norm.NFKC.String(typed) {
		switch {
		case r == '’':
			kept = append(kept, '\'')
		case !isInvisible(r), len(kept) > 0 && isSpelling(kept[len(kept)-1], r):
			kept = append(kept, r)
		}
	}
	return strings.Join(strings.Fields(norm.NFKC.String(string(kept))), " ")
}

// isSpelling reports whether an invisible character shapes the letter before
// it, as in Persian and the scripts of India.
func isSpelling(previous, r rune) bool {
	if r != nonJoiner && r != joiner {
		return false
	}
	return unicode.Is(unicode.Arabic, previous) || norm.NFC.PropertiesString(string(previous)).CCC() == viramaClass
}

func isInvisible(r rune) bool {
	return unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

func dropInvisible(r rune) rune {
	if isInvisible(r) {
		return -1
	}
	return r
}

func isAlphanumeric(r rune) bool { return unicode.In(r, unicode.L, unicode.Nd, unicode.Nl) }

func checkCharacters(text string) error {
	var marks []rune // on the current letter
	onLetter := false
	// Decomposed, so that an accent shows as repeated even on a letter that has it built in.
	for _, r := range norm.NFD.String(text) {
		switch {
		case isAlphanumeric(r), strings.ContainsRune(namePunctuation, r):
			marks, onLetter = marks[:0], unicode.IsLetter(r)
		case r == nonJoiner || r == joiner:
		case unicode.In(r, unicode.Mn, unicode.Mc) && onLetter && fitsOn(marks, r):
			marks = append(marks, r)
		default:
			return &CharacterError{r}
		}
	}
	return nil
}

// fitsOn refuses a repeated mark, which would be drawn over itself.
func fitsOn(marks []rune, mark rune) bool {
	return len(marks) < maxMarks && !strings.ContainsRune(string(marks), mark)
}

// reserved reports whether the name could pass for the site's own word for a
// guest or the computer, in any language.
func (n name) reserved() bool {
	for _, language := range i18n.Languages() {
		for _, word := range []string{language.T("play.guest"), language.T("home.opponent.computer")} {
			if other := describeName(word); n.lowerShape == other.lowerShape || n.writtenShape == other.writtenShape {
				return true
			}
		}
	}
	return false
}
