package movetext

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/narrow"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/record"
)

type kind uint8

const (
	endOfLine kind = iota
	move
	number
	ellipsis
	glyph
	comment
	openComment // one that goes on to the next line
	openVariation
	closeVariation
	result
	endOfMoves // a WXF file's }END
	word       // anything else
)

type lexeme struct {
	kind   kind
	token  notation.Token
	text   string // of a comment, result or word
	closer string // of an openComment
	value  int    // of a number or glyph
	dots   int    // after a number
	// A glyph is early when it is stuck to the next move's number, as XieXie writes.
	early bool
}

// A lexer cuts one line into lexemes.
type lexer struct {
	rest string
	// strict is set under PGN tags, where a semicolon always starts a comment.
	strict bool
	begun  bool
}

// first returns the first character of text, folded to ASCII, and what follows.
func first(text string) (rune, string) {
	if text == "" {
		return 0, ""
	}
	r, size := utf8.DecodeRuneInString(text)
	return narrow.Rune(r), text[size:]
}

func isSeparator(r rune) bool {
	return r <= ' ' || r == ',' || r == '、' || r == '|'
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

func (l *lexer) next() lexeme {
	for {
		spaced := !l.begun
		for r, rest := first(l.rest); l.rest != "" && isSeparator(r); r, rest = first(l.rest) {
			l.rest, spaced = rest, true
		}
		if l.rest == "" {
			return lexeme{}
		}
		found := l.scan(spaced)
		l.begun = true
		if found.kind != endOfLine {
			return found
		}
	}
}

// scan reads one lexeme. It returns none for decoration.
func (l *lexer) scan(spaced bool) lexeme {
	r, rest := first(l.rest)
	switch {
	case r == '{' && l.rest[0] == '{':
		return l.comment(rest, "}")
	case r == '{':
		return l.comment(rest, "｝")
	case strings.HasPrefix(l.rest, "/*"):
		return l.comment(l.rest[len("/*"):], "*/")
	case strings.HasPrefix(l.rest, "／＊"):
		return l.comment(l.rest[len("／＊"):], "＊／")
	case r == ';' && !l.strict && !spaced && startsPlay(rest), r == '*' && !spaced && rest != "":
		l.rest = rest
		return lexeme{}
	case r == ';':
		l.rest = ""
		return lexeme{kind: comment, text: rest}
	case r == '}':
		l.rest = rest
		if after, ok := cutWord(rest, "end"); ok {
			l.rest = after
			return lexeme{kind: endOfMoves}
		}
		return lexeme{}
	case r == '(':
		return l.parenthesis(rest)
	case r == ')':
		l.rest = rest
		return lexeme{kind: closeVariation}
	case r == '!' || r == '?':
		return l.marks(spaced)
	case r == '$':
		if value, after := digits(rest); after != rest && value <= 0xFF {
			l.rest = after
			return lexeme{kind: glyph, value: value}
		}
	case r == '*' || r == '½' || r == '0' || r == '1':
		if text, after, ok := scanResult(l.rest); ok {
			l.rest = after
			return lexeme{kind: result, text: text}
		}
	}

	if token, after, ok := notation.Scan(withoutSide(l.rest)); ok && (l.begun || !startsSentence(after)) {
		l.rest = after
		return lexeme{kind: move, token: token}
	}
	if found, after, ok := scanNumber(l.rest); ok {
		l.rest = after
		return found
	}
	if dots, after := countDots(l.rest); dots > 0 {
		l.rest = after
		if dots == 1 {
			return lexeme{}
		}
		return lexeme{kind: ellipsis}
	}
	return l.word()
}

func (l *lexer) comment(text, closer string) lexeme {
	text, rest, closed := strings.Cut(text, closer)
	l.rest = rest
	if !closed {
		return lexeme{kind: openComment, text: text, closer: closer}
	}
	return lexeme{kind: comment, text: text}
}

// parenthesis tells a variation from a remark such as (红胜) or (0:12).
func (l *lexer) parenthesis(rest string) lexeme {
	const longestRemark = 1000
	end := strings.IndexAny(rest[:min(len(rest), longestRemark)], "(){（）｛")
	if r, after := first(rest[max(end, 0):]); end >= 0 && r == ')' {
		if value, left := digits(rest[:end]); left == "" && value > 0 && startsWithMove(after) {
			l.rest = after
			return lexeme{kind: number, value: value, dots: 1}
		}
		if !startsPlay(rest[:end]) {
			l.rest = after
			return lexeme{kind: comment, text: rest[:end]}
		}
	}
	l.rest = rest
	return lexeme{kind: openVariation}
}

func (l *lexer) marks(spaced bool) lexeme {
	var marks []rune
	for r, rest := first(l.rest); r == '!' || r == '?'; r, rest = first(l.rest) {
		l.rest = rest
		if len(marks) < 2 {
			marks = append(marks, r)
		}
	}
	found := lexeme{kind: glyph}
	for g := record.Good; g <= record.Dubious; g++ {
		if g.String() == string(marks) {
			found.value = int(g)
		}
	}
	next, _ := first(l.rest)
	found.early = spaced && isDigit(next)
	return found
}

func (l *lexer) word() lexeme {
	_, rest := first(l.rest)
	for r, after := first(rest); rest != "" && r > ' ' && !strings.ContainsRune("{}()", r); r, after = first(rest) {
		if rest = after; r == ':' && startsPlay(rest) {
			break // a label, with no space after it
		}
	}
	text := l.rest[:len(l.rest)-len(rest)]
	l.rest = rest
	if !strings.ContainsFunc(text, isMeaningful) {
		return lexeme{}
	}
	return lexeme{kind: word, text: text}
}

func isMeaningful(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == utf8.RuneError
}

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
		return found, after, true
	}
	return found, rest, isSeparator(r) || startsWithMove(rest)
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
	rest = strings.TrimLeftFunc(text, narrow.IsSpace)
	for _, want := range word {
		var r rune
		if r, rest = first(rest); unicode.ToLower(r) != want {
			return text, false
		}
	}
	return rest, true
}

// withoutSide drops the label in 红：炮二平五.
func withoutSide(text string) string {
	r, rest := first(text)
	if r != '红' && r != '紅' && r != '黑' {
		return text
	}
	if r, after := first(rest); r == ':' {
		return strings.TrimLeftFunc(after, narrow.IsSpace)
	}
	return text
}

func startsWithMove(text string) bool {
	_, _, ok := notation.Scan(strings.TrimLeftFunc(text, narrow.IsSpace))
	return ok
}

// startsPlay reports whether text starts with a move, or a dotted move number.
func startsPlay(text string) bool {
	text = strings.TrimLeftFunc(text, narrow.IsSpace)
	if found, rest, ok := scanNumber(text); ok && found.dots > 0 {
		next, _ := first(rest)
		return !isDigit(next) || startsWithMove(rest)
	}
	_, text = countDots(text)
	return startsWithMove(text)
}

// startsSentence reports whether a move at the start of a line runs on into
// prose, as in 炮二平五是最常见的开局.
func startsSentence(after string) bool {
	const longestRemark = 3 // such as 将军 or 红先胜
	count := 0
	for _, r := range after {
		if !unicode.Is(unicode.Han, r) || count > longestRemark {
			break
		}
		count++
	}
	return count > longestRemark && !startsWithMove(after) && !resemblesMove(after)
}

// resemblesMove reports whether a word is more likely a garbled move than prose.
func resemblesMove(text string) bool {
	const (
		pieces  = "帅帥将將仕士相象马馬傌车車俥炮砲包兵卒前中后後"
		actions = "进進退平"
		numbers = "一二三四五六七八九十0123456789"
	)
	runes := []rune(narrow.String(draft.Excerpt(text)))
	switch {
	case len(runes) < 2:
		return false
	case runes[0] == utf8.RuneError:
		return true
	case runes[0] < utf8.RuneSelf:
		return len(runes) <= 7 && !isDigit(runes[0]) && strings.ContainsAny(string(runes[:min(3, len(runes))]), "0123456789")
	}
	fits := 0
	for i, set := range []string{pieces, numbers + pieces, actions, numbers} {
		if i < len(runes) && strings.ContainsRune(set, runes[i]) {
			fits++
		}
	}
	return fits >= 3 || len(runes) <= 4 && strings.ContainsRune(pieces, runes[0]) && strings.ContainsAny(string(runes[1:]), actions+numbers)
}
