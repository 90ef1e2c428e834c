package movetext

import (
	"slices"
	"strings"
	"unicode"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A stray is text among the moves that is neither a move nor marked as a comment.
type stray struct {
	text        string
	line        int
	index       int  // of the next move
	afterNumber bool // it stands between that move and its number
	doubt       doubt
}

type doubt uint8

const (
	plainProse doubt = iota
	unclear
	garbledMove
)

// addWord takes a word from a line of play.
func (g *game) addWord(word *lexeme, line int) {
	text := word.text
	if g.ended && g.hasMoves() && g.ending != xiangqi.Ongoing {
		return
	}
	g.keepProse()
	found := stray{text: text, line: line, doubt: unclear, afterNumber: g.number.kind == number}
	g.noteVerdict(text)
	_, isVerdict := draft.ParseVerdict(text)
	switch {
	case isVerdict, word.quoted && g.lastNumber > 0:
		found.doubt = plainProse
	case word.quoted:
	case resemblesMove(text):
		found.doubt = garbledMove
	case isChinese(text), !g.hasMoves() && g.number.kind != number, g.ended:
		found.doubt = plainProse
	}
	g.addComment(" ", text)
	if found.doubt != plainProse || g.hasMoves() {
		g.addStray(found)
	}
}

func isChinese(text string) bool {
	r, _ := first(text)
	return unicode.Is(unicode.Han, r)
}

func (g *game) addStray(found stray) {
	s := g.current()
	found.index = len(s.tokens)
	// One stray in each gap is enough: the most doubtful.
	if last := len(s.strays) - 1; last < 0 || s.strays[last].index != found.index {
		s.strays = append(s.strays, found)
	} else if s.strays[last].doubt < found.doubt {
		s.strays[last] = found
	}
}

// addProse takes a whole line that holds no play.
func (g *game) addProse(line int, text string, lexemes []lexeme) {
	const mostLines = 10_000
	found := stray{text: text, line: line, afterNumber: g.number.kind == number, doubt: g.doubtOf(lexemes)}
	if line == g.fieldLine && found.doubt == plainProse {
		g.addComment(" ", strings.Trim(text, ", |;")) // a caption beside a position
		return
	}
	g.noteVerdict(text)
	if _, isVerdict := draft.ParseVerdict(text); isVerdict && g.inPlay() {
		annotated := g.annotated
		g.keepProse()
		g.addComment("\n", text)
		g.annotated = annotated
		return
	}
	if len(g.prose) == mostLines || g.size > draft.MaxBytes {
		g.keepProse()
	}
	g.prose = append(g.prose, found)
}

// doubtOf says how likely it is that a line of prose was meant as play.
func (g *game) doubtOf(lexemes []lexeme) doubt {
	const shortWord = 8 // bytes
	lead := slices.IndexFunc(lexemes, func(l lexeme) bool { return l.kind != number && l.kind != ellipsis })
	if lead < 0 {
		return plainProse
	}
	moves, words := 0, 0
	for i := range lexemes {
		if lexemes[i].kind == move {
			moves++
		} else if lexemes[i].kind == word {
			words++
		}
	}
	head, text := &lexemes[0], lexemes[lead].text
	isNumbered := head.kind == number && head.dots > 0 && head.numbering != markNumbered
	isGarbled := lexemes[lead].kind == word && resemblesMove(text)
	switch {
	case isNumbered && (head.value == 1 || head.value > g.lastNumber && (moves > 0 || isGarbled || !isChinese(text))):
		return unclear
	case g.inPlay() && len(lexemes) == 1 && words == 1 && !isChinese(text) && len(text) < shortWord:
		return unclear
	case g.lastNumber > 0 && (words > 0 || len(g.prose) > 0 || g.annotated && head.numbering == markNumbered):
		return plainProse // the numbers will show if a move is missing
	case isGarbled && g.inPlay():
		return garbledMove
	case isGarbled, moves >= words, lexemes[lead].kind == move:
		return unclear
	}
	return plainProse
}

// keepProse turns the waiting prose into comments, now that play goes on. A
// title above a bare list of moves is no part of the game.
func (g *game) keepProse() {
	if len(g.prose) == 0 {
		return
	}
	if g.hasMoves() {
		g.annotated = true
	} else {
		g.readHeading()
	}
	for _, found := range g.prose {
		switch {
		case g.ended && g.hasMoves():
			continue
		case g.hasMoves():
			g.addStray(found)
		case found.doubt != plainProse && (g.number.kind != number || g.number.value != 1), !g.HasFEN && partOfFEN.MatchString(found.text):
			g.warnOfProse(found)
		}
		if g.hasMoves() || len(g.names) > 0 || g.headed {
			g.addComment("\n", found.text)
		}
	}
	g.prose = nil
}

// keepClosingProse deals with the prose below the last move. If it quotes a move,
// or the game has other comments, it is one, as far as any address. Else it is a footer,
// which is kept only as far as it quotes moves.
func (g *game) keepClosingProse() {
	g.keepCaption()
	isComment := g.annotated || g.hasSections || g.hasMoves() && len(g.prose) > 0 && quotesMove(draft.Excerpt(g.prose[0].text))
	if g.ended {
		g.prose = nil
	}
	lastQuote := -1
	for i, found := range slices.Backward(g.prose) {
		if g.hasMoves() && !hasAddress(found.text) && quotesMove(found.text) {
			lastQuote = i
			break
		}
	}
	for i, found := range g.prose {
		if found.doubt != plainProse {
			g.warnOfProse(found)
		}
		if isComment = isComment && !hasAddress(found.text); isComment || i <= lastQuote {
			g.addComment("\n", found.text)
		}
	}
	g.prose = nil
}

func hasAddress(text string) bool {
	return strings.Contains(text, "://") || strings.Contains(text, "www.")
}

func (g *game) warnOfProse(found stray) {
	g.Warnf(found.line, fault.Prose, "%q is not read as moves", draft.Excerpt(found.text))
}
