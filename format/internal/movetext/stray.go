package movetext

import (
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
func (g *game) addWord(text string, line int) {
	if g.ended && g.hasMoves() && g.ending != xiangqi.Ongoing {
		return
	}
	g.keepProse()
	found := stray{text: text, line: line, doubt: unclear, afterNumber: g.number.kind == number}
	switch {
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
func (g *game) addProse(line int, text string, survey survey) {
	const mostLines = 10_000
	found := stray{text: text, line: line, afterNumber: g.number.kind == number}
	if line == g.fieldLine && !survey.mayHoldMoves() {
		g.addComment(" ", strings.TrimLeft(text, ", ")) // a caption beside a position
		return
	}
	if survey.mayHoldMoves() {
		found.doubt = unclear
	}
	if g.inPlay() && len(survey.lexemes) == 1 {
		if _, isResult := draft.ParseResult(text); isResult {
			g.keepProse()
			g.addComment("\n", text)
			return
		}
		if !isChinese(text) && len(text) < 8 {
			found.doubt = unclear
		}
	}
	if len(g.prose) == mostLines || g.size > draft.MaxBytes {
		g.keepProse()
	}
	g.prose = append(g.prose, found)
}

// keepProse turns the waiting prose into comments, now that play goes on. A
// title above a bare list of moves is no part of the game.
func (g *game) keepProse() {
	for _, found := range g.prose {
		switch {
		case g.ended && g.hasMoves():
			continue
		case g.hasMoves():
			g.addStray(found)
		case found.doubt != plainProse && (g.number.kind != number || g.number.value != 1):
			g.warnOfProse(found)
		}
		if g.hasMoves() || len(g.names) > 0 {
			g.addComment("\n", found.text)
		}
	}
	g.prose = nil
}

func (g *game) warnOfProse(found stray) {
	g.Warnf(found.line, fault.Prose, "%q is not read as moves", draft.Excerpt(found.text))
}
