package library

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library/fold"
	"github.com/chuhe-xiangqi/chuhe/internal/text/ecco"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

// Opening returns the code of the line's moves, if it has one.
func (l Line) Opening() ecco.Code { return ecco.Classify(l.Start, l.Moves) }

// A codeNumber counts the codes from A00, which is 1, to E99. 0 is no code.
type codeNumber uint16

const lastCodeNumber = 500

// numberOf takes a well-formed code, or "".
func numberOf(code ecco.Code) codeNumber {
	if code == "" {
		return 0
	}
	return 1 + 100*codeNumber(code[0]-'A') + 10*codeNumber(code[1]-'0') + codeNumber(code[2]-'0')
}

var codesByNumber = func() (codes [lastCodeNumber + 1]ecco.Code) {
	for i := range lastCodeNumber {
		codes[i+1] = ecco.Code(fmt.Sprintf("%c%02d", 'A'+i/100, i%100))
	}
	return codes
}()

// openings is the set of openings that a search asks for.
type openings struct {
	wanted [lastCodeNumber + 1]bool
	// A game is listed with its file's code as well as its own, but only with its own name.
	byCode bool
}

// OpeningError refuses to search for a text that is neither codes nor part of a name.
type OpeningError struct{ Text string }

func (e *OpeningError) Error() string {
	return fmt.Sprintf("%q is neither an ECCO code from A00 to E99, a range of them, nor part of an opening's name", e.Text)
}

// CheckOpenings returns an *OpeningError if the text will not do for Query.ECCO.
func CheckOpenings(text string) error {
	_, err := findOpenings(text)
	return err
}

// codeRange matches C, C4, C45 and C40-C49, or C40-49.
var codeRange = regexp.MustCompile(`^([A-E]\d{0,2})(?:\s*(?:\p{Pd}+|\.\.+|[~〜−ー]|TO|至|到)\s*([A-E]?)(\d{0,2}))?$`)

// findOpenings reads a code, the beginning of one, a range of codes, or words of
// a name in any language. It returns nil, which takes every game, for a blank text.
func findOpenings(typed string) (*openings, error) {
	text := strings.ToUpper(strings.TrimSpace(norm.NFKC.String(typed)))
	if text == "" {
		return nil, nil
	}
	if match := codeRange.FindStringSubmatch(text); match != nil {
		first, lastLetter, lastDigits := match[1], match[2], match[3]
		if lastLetter+lastDigits == "" {
			return openingsBetween(first, first), nil
		}
		return openingsBetween(first, cmp.Or(lastLetter, first[:1])+lastDigits), nil
	}
	if code := strings.ToUpper(fold.Text(text)); spacedCode.MatchString(code) {
		return openingsBetween(code, code), nil
	}
	for _, name := range []string{text, inCatalogueTerms(text)} {
		if found := openingsNamed(name); found != nil {
			return found, nil
		}
	}
	return nil, &OpeningError{typed}
}

// spacedCode is what remains of a code with spaces or punctuation in it, such as "C 45" or "C4*".
var spacedCode = regexp.MustCompile(`^[A-E]\d{0,2}$`)

// openingsBetween takes the beginnings of two codes, in either order.
func openingsBetween(first, last string) *openings {
	lowest := func(beginning string) codeNumber { return numberOf(ecco.Code(beginning + "00")) }
	highest := func(beginning string) codeNumber { return numberOf(ecco.Code(beginning + "99")) }
	found := &openings{byCode: true}
	for number := min(lowest(first), lowest(last)); number <= max(highest(first), highest(last)); number++ {
		found.wanted[number] = true
	}
	return found
}

// openingsNamed prefers the names that hold the words side by side. Otherwise
// "horse opening" would find every elephant opening in which a horse moves.
func openingsNamed(text string) *openings {
	if fold.Text(text) == "" {
		return nil
	}
	for _, wanted := range []phrase{newPhrase(fold.Text(text)), newPhrase(text)} {
		var found openings
		for _, name := range foldedNames() {
			if wanted.isIn(name.text) {
				found.wanted[name.code] = true
			}
		}
		if found != (openings{}) {
			return &found
		}
	}
	return nil
}

// otherTerms pairs words that players and books use with those of the names, all folded.
var otherTerms = strings.NewReplacer(
	"pawn", "soldier", "rook", "chariot", "knight", "horse", "bishop", "elephant", "guard", "advisor",
	"filed", "file", "ranked", "rank", "center", "central", "centre", "central",
	"当头炮", "中炮", "顺手炮", "顺炮", "列手炮", "列炮", "逆手炮", "列炮", "半途列炮", "后补列炮",
	"夹炮屏风", "反宫马", "飞象", "飞相", "士角炮", "仕角炮", "挺兵局", "仙人指路", "进兵局", "仙人指路",
)

func inCatalogueTerms(text string) string {
	return otherTerms.Replace(strings.Join(fold.Words(text), " "))
}

type foldedName struct {
	code codeNumber
	text string // begins with the code, as pages show it
}

var foldedNames = sync.OnceValue(func() (names []foldedName) {
	for _, language := range i18n.Languages() {
		for _, code := range ecco.Codes() {
			names = append(names, foldedName{numberOf(code), fold.Text(string(code) + code.Name(language))})
		}
	}
	return names
})

func (o *openings) holds(game *facts) bool {
	return o == nil || o.wanted[game.opening] || o.byCode && o.wanted[game.taggedOpening]
}
