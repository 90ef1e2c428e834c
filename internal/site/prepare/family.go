package prepare

import (
	"github.com/chuhe-xiangqi/chuhe/internal/text/ecco"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

// Codes is a range of openings, with both ends included: a family, or one code.
type Codes struct {
	First, Last ecco.Code

	namesake ecco.Code // whose name fits them all
}

// families are the openings as players speak of them. ECCO's own groups of ten
// cut across these: B30 to B56 are all the sandwiched horses.
var families = []Codes{
	{"A00", "A08", "A00"},
	{"A10", "A39", "A10"},
	{"A40", "A45", "A40"},
	{"A50", "A54", "A50"},
	{"A60", "A65", "A60"},
	{"B00", "B07", "B00"},
	{"B10", "B14", "B10"},
	{"B20", "B25", "B20"},
	{"B30", "B56", "B31"},
	{"C00", "C16", "C00"},
	{"C17", "C49", "C17"},
	{"C50", "C56", "C50"},
	{"C60", "C78", "C60"},
	{"C80", "C86", "C80"},
	{"C90", "C98", "C90"},
	{"C99", "C99", "C99"},
	sameCannons,
	{"D30", "D55", "D50"},
	{"E00", "E09", "E00"},
	{"E10", "E38", "E10"},
	{"E40", "E48", "E40"},
}

// sameCannons is the one family that has no code of its own name.
var sameCannons = Codes{First: "D00", Last: "D29"}

func single(code ecco.Code) Codes { return Codes{code, code, code} }

// ParseCodes reads what String writes of a family or of an assigned code.
func ParseCodes(text string) (codes Codes, ok bool) {
	for _, family := range families {
		if family.String() == text {
			return family, true
		}
	}
	code := ecco.Code(text)
	return single(code), code.Name(i18n.English()) != ""
}

// String returns "C45" or "C17-C49", which the library's search reads too.
func (c Codes) String() string {
	if c.First == c.Last {
		return string(c.First)
	}
	return string(c.First + "-" + c.Last)
}

// Name returns what the openings are called in a language.
func (c Codes) Name(language *i18n.Language) string {
	if c == sameCannons {
		return language.T("prepare.same_cannons")
	}
	return c.namesake.Name(language)
}

func (c Codes) hold(code ecco.Code) bool { return c.First <= code && code <= c.Last }

func (c Codes) overlap(other Codes) bool { return c.First <= other.Last && other.First <= c.Last }
