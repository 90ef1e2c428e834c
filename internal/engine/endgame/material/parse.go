package material

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

const maxNameLength = 64

// NameFault says what is wrong with the name of a class.
type NameFault string

// The faults of a name.
const (
	NotTwoSides      NameFault = "not-two-sides"
	UnknownLetter    NameFault = "unknown-letter"
	TooManyOfAPiece  NameFault = "too-many-of-a-piece"
	NoAttacker       NameFault = "no-attacker"
	TooManyAttackers NameFault = "too-many-attackers"
)

// NameError is a name that gives no class with a table.
type NameError struct {
	Name  string
	Fault NameFault
	// Letter is the letter at fault, if one is.
	Letter string
}

func (e *NameError) Error() string {
	return fmt.Sprintf("%q is not a class of endgame: %s", e.Name, e.reason())
}

func (e *NameError) reason() string {
	switch e.Fault {
	case UnknownLetter:
		return fmt.Sprintf("%q is none of the letters K, R, C, N, P, A and B", e.Letter)
	case TooManyOfAPiece:
		return fmt.Sprintf("a side has more of %s than it starts with", e.Letter)
	case NoAttacker:
		return "with no chariot, cannon, horse or soldier it is always drawn, and needs no table"
	case TooManyAttackers:
		return fmt.Sprintf("a table holds at most %d chariots, cannons, horses and soldiers", MaxAttackers)
	default:
		return "name two sides that each begin with K, as in KR-KAABB"
	}
}

// spellings turns what people also write into FEN's letters, and drops the
// words that part the sides and the ending of a table's file.
var spellings = strings.NewReplacer(".EGT", "", "H", "N", "E", "B", "VS.", "", "VS", "", "V", "")

// lettersOf returns the pieces of a name as it was typed, with nothing between the sides.
func lettersOf(name string) string {
	dropSeparator := func(r rune) rune {
		if unicode.In(r, unicode.White_Space, unicode.Dash) || strings.ContainsRune("_:,", r) {
			return -1
		}
		return r
	}
	return spellings.Replace(strings.ToUpper(strings.Map(dropSeparator, width.Fold.String(name))))
}

// Parse reads a name such as KR-KAABB. Letters may be in either case and any
// order after each K, and either side may come first. Its error is a [*NameError].
func Parse(name string) (Class, error) {
	if utf8.RuneCountInString(name) > maxNameLength {
		return Class{}, &NameError{Name: fmt.Sprintf("%.*s…", maxNameLength, name), Fault: NotTwoSides}
	}
	sides := strings.Split(lettersOf(name), "K")
	if len(sides) != 3 || sides[0] != "" {
		return Class{}, &NameError{Name: name, Fault: NotTwoSides}
	}
	var class Class
	for _, side := range board.Colors {
		for letter := range strings.SplitSeq("K"+sides[1+side], "") {
			if fault := class.add(side, letter); fault != "" {
				return Class{}, &NameError{Name: name, Fault: fault, Letter: letter}
			}
		}
	}
	class, _ = class.strongerFirst()
	switch {
	case class.IsDead():
		return Class{}, &NameError{Name: name, Fault: NoAttacker}
	case class.IsTooLarge():
		return Class{}, &NameError{Name: name, Fault: TooManyAttackers}
	}
	return class, nil
}

// MustParse is Parse for a name in the program's own text. It panics if the name is wrong.
func MustParse(name string) Class {
	class, err := Parse(name)
	if err != nil {
		panic(err)
	}
	return class
}

func (c *Class) add(side board.Color, letter string) NameFault {
	for _, k := range kinds {
		if k.letter != letter {
			continue
		}
		if c.count(side, k.kind) == k.most {
			return TooManyOfAPiece
		}
		c.counts[board.NewPiece(side, k.kind)]++
		return ""
	}
	return UnknownLetter
}
