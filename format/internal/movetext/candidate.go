package movetext

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
)

// A candidate is a move outside brackets, with the layout around it. It may have
// been played, or a comment may only quote it.
type candidate struct {
	start, move int // lexemes: its number, if that is on its line, and itself
	line        int // in the passage
	indent      int

	number   int
	ellipsis bool // it follows dots that stand for Red's move
	above    int  // the half of a number that ends the line of words above it
	link     link
	style    style

	parted      bool // a header's line or a star comes before it
	closed      bool // the move before it has dots in place of its reply
	introduced  bool // it follows a colon
	supposed    bool // the words before that colon say that it was not played
	midSentence bool // it follows a line of prose that is not finished
	resumes     bool // it follows a finished sentence, and no more words follow on its line
	beforeWord  bool
	attached    int // the characters of a word that follows with no space
}

// A link is what stands between a candidate and the one before it.
type link uint8

const (
	inRun    link = iota // no word
	sameLine             // words
	nextLine
	afterBlank
	afterProse
)

// A style is the set of ways in which a move is not written as in a bare list.
// An author keeps to one style for the main line, and quotes in others.
type style uint8

const (
	amongWords   style = 1 << iota // its line has words
	afterWords                     // some come before it
	amongCommas                    // its line has commas
	inSentence                     // its line ends with a Chinese full stop, or with words and any
	amongRounds                    // its line has several numbers
	markNumbered                   // ① or (1) or 1)
	listNumbered                   // 1、
)

// likeProse are the styles that quoted moves usually have.
const likeProse = amongWords | amongCommas | inSentence

// half counts plies as the numbers do: twice the number, and one more for Black.
func (c *candidate) half() int {
	if c.ellipsis {
		return 2*c.number + 1
	}
	return 2 * c.number
}

func (c *candidate) is(s style) bool { return c.style&s != 0 }

// addCandidates notes the moves of the line that was just added.
func (p *passage) addCandidates(line *textLine, lexemes []lexeme, indent int) {
	next, first := &p.coming, len(p.candidates)
	next.link = max(next.link, nextLine)
	var common style
	if line.words > 0 {
		common = amongWords
	}
	if strings.HasSuffix(line.Text, "。") || line.words > 0 && strings.HasSuffix(line.Text, ".") {
		common |= inSentence
	}
	start, pastWords, wordsLeft := -1, false, line.words
	for i := range lexemes {
		found := &lexemes[i]
		if found.afterComma && !found.nested && i > 0 && lexemes[i-1].kind == move && line.moves+line.words > 1 {
			common |= amongCommas
		}
		switch {
		case found.nested:
		case found.kind == number && found.value < earliestYear || found.kind == number && found.dots > 0:
			start, next.number, next.ellipsis, next.style = i, found.value, found.dots > 1, found.numbering
		case found.kind == ellipsis && next.number == 0 && len(p.candidates) > first:
			next.closed = true
		case found.kind == ellipsis:
			next.ellipsis = true
		case found.kind == result && line.words == 0:
			next.parted = true
		case found.kind == word && line.words > 0 && found.isProse():
			start, pastWords, wordsLeft = -1, true, wordsLeft-1
			next.resumes = wordsLeft == 0 && endsSentence(found.text) && !resignation.MatchString(line.Text)
			next.number, next.ellipsis, next.style = 0, false, 0
			next.link, next.introduced = max(next.link, sameLine), endsWithColon(found.text)
		case found.kind == move:
			if start < 0 {
				start = i
			}
			if next.number != 0 && len(p.candidates) > first && p.candidates[first].number != 0 {
				common |= amongRounds
			}
			if pastWords {
				next.style |= afterWords
			}
			next.start, next.move, next.line, next.indent = line.from+start, line.from+i, len(p.lines)-1, indent
			next.noteFollower(lexemes[i:])
			p.candidates = append(p.candidates, *next)
			*next, start = candidate{}, -1
		}
	}
	for i := range p.candidates[first:] {
		p.candidates[first+i].style |= common
	}
	if line.words > 0 {
		next.number, next.ellipsis, next.style = 0, false, 0
		next.resumes, next.above = false, halfAtEnd(line.Text, lexemes)
		next.introduced, next.midSentence = endsWithColon(line.Text), line.moves == 0 && !endsSentence(line.Text)
		next.supposed = next.introduced && introducesSupposition(line.Text)
	}
	if line.words > 0 && line.moves == 0 {
		next.link = afterProse
	}
}

// halfAtEnd returns the half of what may be a move number at the end of a line of words, or 0.
func halfAtEnd(text string, lexemes []lexeme) int {
	last := lexemes[len(lexemes)-1].kind
	if last != word && last != number && last != ellipsis {
		return 0
	}
	words := strings.TrimRightFunc(strings.TrimRight(text, ".．…、 "), func(r rune) bool { return isDigit(halfwidth.Rune(r)) })
	found, rest, ok := scanNumber(text[len(words):])
	if !ok || last == word && found.dots == 0 || introducesSupposition(words) {
		return 0
	}
	return place{number: int32(found.value), ellipsis: found.dots > 1 || rest != ""}.half()
}

// noteFollower looks at the lexeme after the move that starts lexemes.
func (c *candidate) noteFollower(lexemes []lexeme) {
	if c.beforeWord = len(lexemes) > 1 && lexemes[1].isProse(); c.beforeWord && lexemes[1].from == lexemes[0].to {
		c.attached = utf8.RuneCountInString(lexemes[1].text)
	}
}

// isPlainList reports whether the passage has only moves, in the order of any
// numbers, so that there is nothing to choose. Most files are such.
func (p *passage) isPlainList() bool {
	if p.hasWords {
		return false
	}
	due := 0
	for i := range p.candidates {
		c := &p.candidates[i]
		switch {
		case i == 0:
			due = max(c.half(), 2)
		case c.link > nextLine && c.number == 0, c.closed && c.number == 0, c.style&^p.candidates[0].style&likeProse != 0:
			return false
		case i == 1 && c.half() == due+1 && c.link <= nextLine && !c.ellipsis:
			due++ // Black began
		case c.number != 0 && c.half() != due:
			return false
		}
		due++
	}
	return true
}

// runLength counts the candidates from index i on that only spaces and commas part.
func (p *passage) runLength(i int) int {
	const enough = 8
	count := 1
	for count < enough && i+count < len(p.candidates) && p.candidates[i+count].link == inRun {
		count++
	}
	return count
}

// endsInRemark reports whether the line that candidate i opens is moves with only
// spaces between them, and then a few words.
func (p *passage) endsInRemark(i int) bool {
	const longest = 15 // bytes
	c := &p.candidates[i]
	line := &p.lines[c.line]
	if c.is(afterWords) || p.runLength(i) != line.moves {
		return false
	}
	last := p.candidates[i+line.moves-1].move
	hasCommas := slices.ContainsFunc(p.lexemes[c.move:last+1], func(l lexeme) bool { return l.afterComma })
	return !hasCommas && len(line.Text)-int(p.lexemes[last].to) <= longest
}

// numberAfterBlock returns the half of the first numbered line that follows the
// unbroken lines of moves at index i, or 0.
func (p *passage) numberAfterBlock(i int) int {
	const farthest = 200 // candidates
	broken := false
	for _, c := range p.candidates[i+1 : min(i+farthest, len(p.candidates))] {
		broken = broken || c.link > nextLine
		if broken && c.number != 0 && !c.is(afterWords|markNumbered) {
			return c.half()
		}
	}
	return 0
}
