package movetext

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

var (
	// supposition matches the words for "if" and "instead". 如下 and 如图 mean "as".
	supposition = regexp.MustCompile(`(?i)如[^下图圖此何今]|若|改走|否[则則]|另有|\b(?:if|instead|otherwise|kui)\b|nếu|もし`)
	resignation = regexp.MustCompile(`(?i)[认認][负負输輸]|投了|resign|(?:xin|chịu|nhận) thua|alistus`)
	actualPlay  = regexp.MustCompile(`(?i)[实實][战戰]|the game (?:went|continued)|thực chiến`)
	sentenceEnd = regexp.MustCompile(`[。！]|[.!] `)
)

// introducesSupposition reports whether a line of prose leads to moves that only
// might have been played.
func introducesSupposition(text string) bool {
	const longest = 400 // bytes
	text = text[max(len(text)-longest, 0):]
	sentences := sentenceEnd.Split(text, -1)
	last := sentences[len(sentences)-1]
	return !actualPlay.MatchString(last) && (supposition.MatchString(last) || resignation.MatchString(text))
}

// noteVerdict looks for a result in unmarked text after a move. The next move
// cancels it. After a quoted or supposed line of moves, a verdict is on that line.
func (g *game) noteVerdict(text string) {
	if !g.inPlay() || g.current() != &g.main {
		return
	}
	const longest = 400 // bytes
	if len(text) <= longest && !g.quoting {
		g.verdict = cmp.Or(verdictIn(text), g.verdict)
	}
	g.quoting = !endsSentence(text) && (len(text) > longest || quotesMove(text))
}

// verdictIn returns the last verdict before any analysis, or "".
func verdictIn(text string) (verdict xiangqi.Result) {
	for _, sentence := range sentenceEnd.Split(text, -1) {
		clause := lastClause(sentence)
		if quotesMove(sentence) || supposition.MatchString(sentence) && !resignation.MatchString(clause) {
			break
		}
		if result, ok := draft.ParseVerdict(clause); ok {
			verdict = result
		}
	}
	return verdict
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
