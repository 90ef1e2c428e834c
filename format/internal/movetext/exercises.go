package movetext

import (
	"regexp"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
)

// A list of exercises may have a title above each position, a caption below it, and a labelled answer after it.

// The words for an answer and for an exercise, in the site's languages.
const (
	answerWords   = `answer|solution|key|best move|vastus|lahendus|答案|答え|解答|正解|解法|đáp án|lời giải`
	exerciseWords = `#|no\.|problem|puzzle|exercise|position|bài|thế|ülesanne|问题|問題`
)

// answerLabel also matches EPD's "bm" for the best move.
var answerLabel = regexp.MustCompile(`(?i)^[,;|\s]*(?:(?:` + answerWords + `)\s*[:：]|bm\s)\s*`)

// withoutAnswerLabel drops the label before the first moves from a position. Later in a game
// such a label leads to a variation.
func (r *reader) withoutAnswerLabel(text string) string {
	if !r.game.HasFEN || r.hasMoves() {
		return text
	}
	if rest := answerLabel.ReplaceAllString(text, ""); rest != text && (rest == "" || startsPlay(rest)) {
		r.game.IsExercise = true
		return asPlay(rest)
	}
	return text
}

func startsWithPlayedMove(text string) bool { return startsPlay(text) && quotesMove(text) }

// asPlay puts the words after an answer's moves in braces. "R1=6 wins" would otherwise pass for prose.
func asPlay(answer string) string {
	if !startsWithMove(answer) || strings.ContainsAny(answer, "{}") {
		return answer
	}
	lexer := newLexer(answer, false)
	for found := lexer.next(); found.kind != endOfLine && found.kind != openVariation; found = lexer.next() {
		if found.kind == word && found.from > 0 && !resemblesMove(found.text) && !quotesMove(answer[found.from:]) {
			return answer[:found.from] + " {" + answer[found.from:] + "}"
		}
	}
	return answer
}

var columnNames = regexp.MustCompile(`(?i)\bfen\b|\t|[,;|]\S`)

// numberedTitle matches a line such as "3. Two chariots", "Problem 3" or "第3题".
var numberedTitle = regexp.MustCompile(`(?i)^(?:\d+[.)、]|第.{1,6}[题題局問]|(?:` + exerciseWords + `)\s*\d)`)

const longestCaption = 300 // bytes

func isCaption(line stray) bool {
	_, namesPlayers := draft.ParseHeading(line.text)
	return len(line.text) <= longestCaption && !namesPlayers && line.doubt != garbledMove && !quotesMove(line.text) && !hasAddress(line.text)
}

// takeTitle takes from the game the line just above a bare position, if it begins a paragraph or
// is numbered. Between two positions any other line could belong to either. It is left to the
// earlier one only if the paragraph began with a position.
func (r *reader) takeTitle() string {
	g := r.game
	if r.line.Number == r.paragraphLine {
		r.listLine = r.paragraphLine
	}
	last := len(g.prose) - 1
	if last < 0 || g.tagged || g.labelled || g.prose[last].line != r.line.Number-1 || !isCaption(g.prose[last]) {
		return ""
	}
	above := g.prose[last]
	isFirst := above.line == r.paragraphLine && !columnNames.MatchString(above.text)
	if isFirst || numberedTitle.MatchString(above.text) {
		g.prose = g.prose[:last]
		return strings.Trim(above.text, "#/:： ")
	}
	if above.line == g.captionLine && r.listLine != r.paragraphLine {
		g.captionLine = 0
	}
	return ""
}

// keepCaption makes a comment of the line just below a bare position with no moves.
func (g *game) keepCaption() {
	if len(g.prose) > 0 && g.prose[0].line == g.captionLine && !g.hasMoves() && g.prose[0].doubt == plainProse && isCaption(g.prose[0]) {
		g.addComment("\n", g.prose[0].text)
		g.prose = g.prose[1:]
	}
}
