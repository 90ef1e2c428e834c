package movetext

import (
	"slices"
	"strings"
	"unicode"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// noteVerdict looks for a result in unmarked text after a move. The next move
// cancels it. After a quoted line of moves, a verdict is on that line.
func (g *game) noteVerdict(text string) {
	if !g.inPlay() || g.current() != &g.main {
		return
	}
	const longest = 400 // bytes
	judgesLine := g.quoting
	g.quoting = len(text) > longest || quotesMove(text)
	if result, ok := draft.ParseVerdict(lastClause(text)); ok && !judgesLine && !g.quoting {
		g.verdict = result
	}
	g.quoting = g.quoting && !endsSentence(text)
}

func lastClause(text string) string {
	if _, isVerdict := draft.ParseVerdict(text); isVerdict {
		return text
	}
	isStop := func(r rune) bool { return strings.ContainsRune(",.;!()", halfwidth.Rune(r)) }
	clauses := strings.FieldsFunc(text, isStop)
	if len(clauses) == 0 {
		return ""
	}
	return clauses[len(clauses)-1]
}

func quotesMove(text string) bool {
	afterLetter := false
	for at, r := range text {
		if !afterLetter && startsWithMove(text[at:]) {
			return true
		}
		afterLetter = unicode.Is(unicode.Latin, r)
	}
	return false
}

// headingAt returns the index of the last waiting line that names the players, or -1.
func (g *game) headingAt() int {
	const farthest = 12 // lines above the moves
	for i, found := range slices.Backward(g.prose) {
		if len(g.prose)-i > farthest {
			break
		}
		if _, ok := draft.ParseHeading(found.text); ok {
			return i
		}
	}
	return -1
}

// readHeading takes the players and the result from the prose above the moves,
// unless a header has named the players.
func (g *game) readHeading() {
	at := g.headingAt()
	if at < 0 || g.tagged || g.Game.Tags.Get("Red") != "" || g.Game.Tags.Get("Black") != "" {
		return
	}
	line := g.prose[at]
	heading, _ := draft.ParseHeading(line.text)
	g.SetTag(line.line, "Red", heading.Red)
	g.SetTag(line.line, "Black", heading.Black)
	if g.Game.Result == xiangqi.Ongoing {
		g.Game.Result = heading.Result
	}
	g.prose, g.headed = slices.Delete(g.prose, at, at+1), true
}
