package movetext

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
	"github.com/chuhe-xiangqi/chuhe/internal/text/spelling"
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
	token  spelling.Token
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
	return halfwidth.Rune(r), text[size:]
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
	case r == ';' && !l.strict && separatesMoves(rest, spaced), r == '*' && !spaced && rest != "":
		l.rest = rest
		return lexeme{}
	case r == '-' && !spaced && isChinese(rest): // 炮二平五—马8进7
		l.rest = rest
		return lexeme{}
	case spaced && strings.HasPrefix(l.rest, "//"):
		l.rest = ""
		return lexeme{kind: comment, text: rest[1:]}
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

	if token, after, ok := spelling.Scan(withoutSide(l.rest)); ok && (l.begun || !startsSentence(after)) {
		l.rest = after
		return lexeme{kind: move, token: token}
	}
	if found, after, ok := scanNumber(l.rest); ok {
		l.rest = after
		return found
	}
	if value, after, ok := scanListMark(l.rest); ok {
		l.rest = after
		return lexeme{kind: number, value: value, dots: 1}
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
