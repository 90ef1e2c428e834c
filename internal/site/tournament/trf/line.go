package trf

import (
	"strconv"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
)

// codeWidth is how many columns say what kind of line it is.
const codeWidth = 3

// line is one line of a file.
type line struct {
	number int
	text   []rune
}

// span is the columns of a field, counted from 1, with both ends included.
type span struct{ first, last int }

func (s span) width() int        { return s.last - s.first + 1 }
func (s span) moved(by int) span { return span{s.first + by, s.last + by} }

// field is a piece of a line that knows its place.
type field struct {
	line, column int
	text         string
}

// raw returns what stands in some columns. The line may end before them.
func (l line) raw(s span) string {
	return string(l.text[min(s.first-1, len(l.text)):min(s.last, len(l.text))])
}

// name returns a field of free text, without the blanks around it.
func (l line) name(s span) string { return halfwidth.Trim(plain(l.raw(s))) }

// rest returns the free text after the line's code.
func (l line) rest() string { return l.name(span{codeWidth + 1, max(codeWidth, len(l.text))}) }

// field returns a field of numbers or codes.
func (l line) field(s span) field {
	return field{l.number, s.first, halfwidth.Trim(halfwidth.String(l.raw(s)))}
}

// words returns the fields after the code, for a line that has no fixed columns.
func (l line) words() []field {
	var words []field
	start := codeWidth
	for end := codeWidth; end <= len(l.text); end++ {
		if end < len(l.text) && !halfwidth.IsSpace(l.text[end]) && l.text[end] != '=' {
			continue
		}
		if end > start {
			words = append(words, l.field(span{start + 1, end}))
		}
		start = end + 1
	}
	return words
}

// word returns one of the words, or an empty field where the line ends before it.
func (l line) word(words []field, i int) field {
	if i < len(words) {
		return words[i]
	}
	return field{line: l.number, column: len(l.text) + 1}
}

// plain turns line breaks, tabs and other control characters into spaces.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r == '\x7F' || r == '\u0085' || r == '\u2028' || r == '\u2029' {
			return ' '
		}
		return r
	}, text)
}

func (f field) fail(err error) error { return &Error{Line: f.line, Column: f.column, Err: err} }

// quoted returns as much of the field as a message should repeat.
func (f field) quoted() string { return clip(f.text, 20) }

func (f field) integer(least, most int) (int, error) {
	n, err := strconv.Atoi(f.text)
	if err != nil || n < least || n > most {
		return 0, f.fail(fault.TRFNumber.Errorf("%q is not a number from %d to %d", f.quoted(), least, most))
	}
	return n, nil
}

// integerOrBlank reads an empty field as 0.
func (f field) integerOrBlank(most int) (int, error) {
	if f.text == "" {
		return 0, nil
	}
	return f.integer(0, most)
}

func (f field) decimal() (float64, error) {
	return strconv.ParseFloat(strings.Replace(f.text, ",", ".", 1), 64)
}

// points reads what one round scores.
func (f field) points() (float64, error) {
	const most = 99
	points, err := f.decimal()
	if err != nil || !(points >= 0 && points <= most) || points*2 != float64(int(points*2)) {
		return 0, f.fail(fault.TRFPoints.Errorf("%q is not a number of whole or half points up to %d", f.quoted(), most))
	}
	return points, nil
}

func (f field) unknown(allowed string) error {
	return f.fail(fault.TRFCode.Errorf("%q is not one of %s", f.quoted(), allowed))
}

// unsupported refuses something that would change the pairing if it were ignored.
func (f field) unsupported(what string) error {
	return f.fail(fault.TRFUnsupported.Errorf("%q is not supported: it asks for %s", f.quoted(), what))
}

func clip(text string, characters int) string {
	for i := range text {
		if characters == 0 {
			return text[:i]
		}
		characters--
	}
	return text
}
