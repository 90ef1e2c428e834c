package movetext

import (
	"strings"
	"unicode"

	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
)

func digits(text string) (value int, rest string) {
	const largest = 1 << 30
	for r, after := first(text); isDigit(r); r, after = first(text) {
		value, text = min(10*value+int(r-'0'), largest), after
	}
	return value, text
}

func countDots(text string) (dots int, rest string) {
	for r, after := first(text); r == '.' || r == '…'; r, after = first(text) {
		text, dots = after, dots+1
		if r == '…' {
			dots++
		}
	}
	return dots, text
}

// scanNumber reads a move number: 12. or 12... or 12、 or 12) or 第12回合, or a bare 12.
func scanNumber(text string) (found lexeme, rest string, ok bool) {
	text = strings.TrimPrefix(text, "第")
	found.kind = number
	if found.value, rest = digits(text); rest == text {
		return found, "", false
	}
	if after, isRound := strings.CutPrefix(rest, "回合"); isRound {
		rest, found.dots = after, 1
	}
	if dots, after := countDots(rest); dots > 0 {
		found.dots = dots
		return found, after, true
	}
	r, after := first(rest)
	if r == '、' || (r == ')' || r == ':') && (found.dots > 0 || startsWithMove(after)) {
		found.dots = 1
		if r == ')' {
			found.numbering = markNumbered
		} else if r == '、' {
			found.numbering = listNumbered
		}
		return found, after, true
	}
	return found, rest, isSeparator(r) || r == ';' || startsWithMove(rest)
}

// listMarks are what may stand before and after the digits of a move number.
var listMarks = [][2]string{{"[", "]"}, {"【", "】"}, {"#", ""}, {"", "·"}, {"", "/"}, {"", "-"}}

// inSeries is how many numbers Unicode has in each series such as ① to ⑳.
const inSeries = 20

func isCircled(r rune) bool { return r >= '①' && r < '⑴'+inSeries }

// scanListMark reads the rarer move numbers, such as [12], ⑫ and ⒓, which
// count only if a move follows.
func scanListMark(text string) (value int, rest string, ok bool) {
	r, rest := first(text)
	for _, one := range "①⑴⒈" {
		if r >= one && r < one+inSeries {
			return int(r-one) + 1, rest, startsWithMove(rest)
		}
	}
	for _, marks := range listMarks {
		inside, opened := strings.CutPrefix(text, marks[0])
		value, rest = digits(inside)
		if after, closed := strings.CutPrefix(rest, marks[1]); opened && closed && value > 0 && startsWithMove(after) {
			return value, after, true
		}
	}
	return 0, text, false
}

var resultSpellings = []string{
	"*", "1-0", "0-1", "1/2-1/2", "½-½", "1⁄2-1⁄2", "0.5-0.5", "1:0", "0:1", "1 - 0", "0 - 1", "1/2 - 1/2", "1/2",
}

func scanResult(text string) (spelling, rest string, ok bool) {
	head, afterHead := first(text)
	if second, _ := first(afterHead); head == '1' && (second == '.' || isDigit(second)) {
		return "", "", false // the usual case: a move number
	}
	for _, spelling := range resultSpellings {
		rest, ok = text, true
		for _, want := range spelling {
			var r rune
			if r, rest = first(rest); r != want {
				ok = false
				break
			}
		}
		if next, _ := first(rest); ok && (next <= ' ' || strings.ContainsRune("{}().;[", next)) {
			return spelling, rest, true
		}
	}
	return "", "", false
}

// cutWord removes a word from the start of text, in any width or letter case.
func cutWord(text, word string) (rest string, ok bool) {
	rest = strings.TrimLeftFunc(text, halfwidth.IsSpace)
	for _, want := range word {
		var r rune
		if r, rest = first(rest); unicode.ToLower(r) != want {
			return text, false
		}
	}
	return rest, true
}
