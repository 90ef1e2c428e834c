package movetext

import (
	"regexp"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
)

// A list of exercises may have a title above each position, a caption below it, and a labelled answer after it.

// answerLabel matches the site's languages, and EPD's "bm" for the best move.
var answerLabel = regexp.MustCompile(`(?i)^[,;|\s]*(?:(?:answer|solution|key|best move|vastus|lahendus|答案|答え|解答|正解|解法|đáp án|lời giải)\s*[:：]|bm\s)\s*`)

// withoutAnswerLabel drops the label before the first moves from a position. Later in a game
// such a label leads to a variation.
func (r *reader) withoutAnswerLabel(text string) string {
	if !r.game.HasFEN || r.hasMoves() {
		return text
	}
	if rest := answerLabel.ReplaceAllString(text, ""); rest == "" || startsPlay(rest) {
		return rest
	}
	return text
}

var (
	cell        = regexp.MustCompile(`\s*"(?:[^"]|"")*"|[^,，;|\t]+`)
	columnNames = regexp.MustCompile(`(?i)\bfen\b|\t|[,;|]\S`)
)

// takeCells reads what follows a position in a spreadsheet's row, if one cell holds only moves and
// the cells before it do not. The first is the title, and the others are comments. It returns the
// moves, or else the whole text.
func (r *reader) takeCells(text string) (play string) {
	const longestRow = 8 << 10 // bytes
	if len(text) > longestRow || strings.ContainsAny(text, "{}") {
		return text
	}
	row := text
	if strings.Count(row, `"`)%2 == 1 {
		row = `"` + row // the position took it for its own closing quote
	}
	var words, moves []string
	for _, value := range cell.FindAllString(row, -1) {
		if value = halfwidth.Trim(value); strings.HasPrefix(value, `"`) {
			value = strings.ReplaceAll(strings.TrimSuffix(value[1:], `"`), `""`, `"`)
		}
		if line := answerLabel.ReplaceAllString(value, ""); isOnlyMoves(line) {
			moves = append(moves, line)
		} else if value != "" && words == nil && (moves != nil || quotesMove(value)) {
			return text
		} else if value != "" {
			words = append(words, value)
		}
	}
	if words == nil || moves == nil {
		return text
	}
	if r.game.Game.Tags.Get("Title") == "" {
		r.game.SetTag(r.line.Number, "Title", words[0])
		words = words[1:]
	}
	for _, remark := range words {
		r.game.addComment("\n", remark)
	}
	return strings.Join(moves, " ")
}

// isOnlyMoves reports whether a cell is a line of play. One such as "B3" is more likely a grade.
func isOnlyMoves(text string) bool {
	lexer := newLexer(text, false)
	for found := lexer.next(); found.kind != endOfLine; found = lexer.next() {
		if found.kind == word {
			return false
		}
	}
	return len(text) > 2 && startsPlay(text) && quotesMove(text)
}

// numberedTitle matches a line such as "3. Two chariots", "Problem 3" or "第3题".
var numberedTitle = regexp.MustCompile(`(?i)^(?:\d+[.)、]|第.{1,6}[题題局問]|(?:#|no\.|problem|puzzle|exercise|position|bài|thế|ülesanne|问题|問題)\s*\d)`)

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
