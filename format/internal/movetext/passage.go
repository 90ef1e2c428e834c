package movetext

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/charset"
)

// A passage waits until the text after it shows which of its moves were played.
// Past the first size it ends where a game seems to start, and past the second
// anywhere. Both count lexemes and lines.
const (
	longPassage    = 10_000
	longestPassage = 40_000
)

// A passage is the text since the last sure boundary, such as a tag or a result.
type passage struct {
	lines      []textLine
	lexemes    []lexeme
	candidates []candidate
	bytes      int

	depth    int       // of the variations that are open
	coming   candidate // what is known of the next candidate
	hasWords bool
}

// passages saves a folder of short files from growing a passage for each.
var passages = sync.Pool{New: func() any { return new(passage) }}

// A textLine is one line of a passage. Its text is trimmed, and empty if it is blank.
type textLine struct {
	charset.Line
	from, to     int // its lexemes
	words, moves int // outside variations, and not counting garbled moves
	labelled     bool
	inVariation  bool // it starts inside one
}

func (p *passage) size() int { return len(p.lines) + len(p.lexemes) }

func (p *passage) isFull() bool { return p.size() >= longestPassage || p.bytes > draft.MaxBytes }

// empty forgets the text, but not the variations that it leaves open.
func (p *passage) empty() {
	clear(p.lines)
	clear(p.lexemes)
	*p = passage{lines: p.lines[:0], lexemes: p.lexemes[:0], candidates: p.candidates[:0], depth: p.depth}
}

func (p *passage) addBlank(line charset.Line) {
	p.lines = append(p.lines, textLine{Line: line})
	p.coming.link, p.coming.midSentence = max(p.coming.link, afterBlank), false
}

// addLabelled takes a line of a header, which may turn out to be a remark.
func (p *passage) addLabelled(line charset.Line) {
	p.lines = append(p.lines, textLine{Line: line, labelled: true})
	p.bytes += len(line.Text)
	p.coming = candidate{link: afterProse, parted: true}
}

// addComment takes a later line of a comment in braces.
func (p *passage) addComment(line charset.Line) {
	p.lexemes = append(p.lexemes, lexeme{kind: moreComment, text: line.Text})
	p.lines = append(p.lines, textLine{Line: line, from: len(p.lexemes) - 1, to: len(p.lexemes), inVariation: p.depth > 0})
	p.bytes += len(line.Text)
}

// addLine takes as much of a line as there is room for, and returns its lexemes.
func (p *passage) addLine(source charset.Line, lexer *lexer, indent int) []lexeme {
	line := textLine{Line: source, from: len(p.lexemes), inVariation: p.depth > 0}
	for len(p.lexemes)-line.from < longestPassage {
		found := lexer.next()
		if found.kind == endOfLine {
			break
		}
		p.lexemes = append(p.lexemes, found)
	}
	line.to = len(p.lexemes)
	lexemes := p.lexemes[line.from:]
	if !line.inVariation {
		blurPunctuation(line.Text, lexemes, lexer.strict)
	}
	p.count(&line, lexemes)
	p.lines = append(p.lines, line)
	p.bytes += len(line.Text)
	p.addCandidates(&line, lexemes, indent)
	return lexemes
}

// blurPunctuation makes words of the brackets that a line of prose leaves open,
// which would otherwise swallow the moves below it.
func blurPunctuation(text string, lexemes []lexeme, strict bool) {
	var unmatched []int
	firstWord, hasCommas := len(lexemes), false
	for i := range lexemes {
		hasCommas = hasCommas || lexemes[i].afterComma
		switch last := len(unmatched) - 1; lexemes[i].kind {
		case word:
			firstWord = min(firstWord, i)
		case closeVariation:
			if last >= 0 && lexemes[unmatched[last]].kind == openVariation {
				unmatched = unmatched[:last]
			} else {
				unmatched = append(unmatched, i)
			}
		case openVariation:
			unmatched = append(unmatched, i)
		case openComment:
			if firstWord == 0 {
				unmatched = append(unmatched, i)
			}
		}
	}
	for _, i := range unmatched {
		found := &lexemes[i]
		hasWords, isWide := firstWord < len(lexemes), text[found.from] >= utf8.RuneSelf
		if hasCommas || hasWords && (isWide || !strict || firstWord == 0) {
			found.kind, found.text = word, text[found.from:found.to]
		}
	}
}

// count sums up a line, and marks the lexemes that are inside variations.
func (p *passage) count(line *textLine, lexemes []lexeme) {
	for i := range lexemes {
		found := &lexemes[i]
		if found.kind == openVariation {
			p.depth++
		}
		found.nested = p.depth > 0
		switch {
		case found.kind == closeVariation:
			p.depth = max(p.depth-1, 0)
		case found.nested:
		case found.kind == move:
			line.moves++
		case found.isProse() && !(i > 0 && lexemes[i-1].kind == move && isCheckWord(found.text)):
			line.words++
		}
	}
	// A verdict does not make prose of the moves before it.
	if last := len(lexemes) - 1; line.words == 1 && line.moves > 0 && lexemes[last].kind == word {
		if _, isVerdict := draft.ParseVerdict(lexemes[last].text); isVerdict && (line.moves == 1 || !lexemes[last].afterComma) {
			line.words = 0
		}
	}
	p.hasWords = p.hasWords || line.words > 0
}

// isProse reports whether a lexeme is a word, and not a garbled move.
func (l *lexeme) isProse() bool {
	const longestMove = 7 // characters
	return l.kind == word && (utf8.RuneCountInString(l.text) > longestMove || !resemblesMove(l.text))
}

// isCheckWord reports whether a word is what + and # are in chess notation.
func isCheckWord(text string) bool {
	return slices.Contains([]string{"将", "將", "将军", "將軍", "杀", "殺", "绝杀", "絕殺"}, text)
}

// endsGame reports whether a line of play ends with a result.
func endsGame(lexemes []lexeme) bool {
	if len(lexemes) == 0 {
		return false
	}
	last := &lexemes[len(lexemes)-1]
	isEnd := last.kind == result && last.text != "*" || last.kind == endOfMoves
	return isEnd && !last.nested && !slices.ContainsFunc(lexemes, func(l lexeme) bool { return l.isProse() })
}

// endsSentence reports whether prose is complete, and so introduces nothing.
func endsSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	return strings.ContainsRune(".。．!！?？)）\"”", last)
}

func endsWithColon(text string) bool {
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}
