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
	moreComment // a later line of that
	footnote    // ① or (1) after a move
	openVariation
	closeVariation
	result
	endOfMoves // a WXF file's }END
	word       // anything else
)

type lexeme struct {
	token    spelling.Token
	text     string // of a comment, result or word
	value    int    // of a number or glyph
	dots     int    // after a number
	from, to int32  // in its line
	kind     kind

	numbering  style // of a number
	afterComma bool
	remark     bool // a comment in parentheses
	// A glyph is early when it is stuck to the next move's number, as XieXie writes.
	early bool

	nested bool // it is part of a variation
	quoted bool // it is a move, or a move's number, that was not played
}

// closer returns the sign that will end an open comment of the given line.
func (l *lexeme) closer(line string) string {
	switch opener, _ := utf8.DecodeRuneInString(line[l.from:]); opener {
	case '{':
		return "}"
	case '/':
		return "*/"
	case '／':
		return "＊／"
	}
	return "｝"
}

// A lexer cuts one line into lexemes.
type lexer struct {
	rest   string
	length int // of the line
	// strict is set under PGN tags, where a semicolon always starts a comment.
	strict bool
	begun  bool
	// afterMove is set just after a move, and marked if the line starts with a mark such as ①.
	afterMove, marked bool
}

func newLexer(line string, strict bool) lexer {
	return lexer{rest: line, length: len(line), strict: strict}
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
	afterComma := false
	for {
		spaced := !l.begun
		for r, rest := first(l.rest); l.rest != "" && isSeparator(r); r, rest = first(l.rest) {
			l.rest, spaced, afterComma = rest, true, afterComma || r == ',' || r == '、'
		}
		if l.rest == "" {
			return lexeme{}
		}
		from := l.length - len(l.rest)
		found := l.scan(spaced)
		l.marked = l.marked || found.numbering == markNumbered && !l.afterMove
		if l.begun = true; found.kind != endOfLine {
			found.from, found.to, found.afterComma = int32(from), int32(l.length-len(l.rest)), afterComma
			l.afterMove = found.kind == move || l.afterMove && found.kind == glyph
			return found
		}
	}
}

// scan reads one lexeme. It returns none for decoration.
func (l *lexer) scan(spaced bool) lexeme {
	r, rest := first(l.rest)
	switch {
	case l.afterMove && !l.marked && isCircled(r):
		l.rest = rest
		return lexeme{kind: footnote, text: string(r)}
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
	case !l.strict && strings.HasPrefix(l.rest, "**"): // Markdown's bold type, or a rule
		l.rest = strings.TrimLeft(l.rest, "*")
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

	if isDigit(r) {
		if value, after := digits(l.rest); strings.HasPrefix(after, ". ") {
			l.rest = after[len("."):] // the usual move number, which no move starts like
			return lexeme{kind: number, value: value, dots: 1}
		}
	}
	if token, after, ok := scanLabelledMove(l.rest); ok {
		l.rest = after
		return lexeme{kind: move, token: token}
	}
	if found, after, ok := scanNumber(l.rest); ok {
		l.rest = after
		return found
	}
	if value, after, ok := scanListMark(l.rest); ok {
		l.rest = after
		return lexeme{kind: number, value: value, dots: 1, numbering: markNumbered}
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
		return lexeme{kind: openComment, text: text}
	}
	return lexeme{kind: comment, text: text}
}

// parenthesis tells a variation from a remark such as (红胜) or (0:12).
func (l *lexer) parenthesis(rest string) lexeme {
	const longestRemark = 1000
	end := strings.IndexAny(rest[:min(len(rest), longestRemark)], "(){（）｛")
	if r, after := first(rest[max(end, 0):]); end >= 0 && r == ')' {
		if value, left := digits(rest[:end]); left == "" && value > 0 && (l.marked || !l.afterMove) && startsWithMove(after) {
			l.rest = after
			return lexeme{kind: number, value: value, dots: 1, numbering: markNumbered}
		}
		if !startsPlay(rest[:end]) {
			l.rest = after
			return lexeme{kind: comment, text: rest[:end], remark: true}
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
		if !isDigit(r) && (r >= utf8.RuneSelf || r == '.' || r == '!') && startsNumberedMove(rest) {
			break // Chinese prose runs on into the next move's number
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
