package format_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A layout is one publisher's way to set a game with unmarked comments.
type layout struct {
	name   string
	style  notation.Style
	number string // a format for the move number
	filler string // stands for the move that a comment parts from its number
	// closes says that the filler also follows Red's move; spaced, that blank
	// lines surround a comment; notes, that moves have footnote marks.
	closes, spaced, notes bool
	width                 int // at which comments are wrapped, or 0
	words                 phrases
}

// phrases are a language's prose, with %s for quoted moves.
type phrases struct {
	comma                   string
	plain, around, lead, to []string
}

var (
	inChinese = phrases{
		comma:  "，",
		plain:  []string{"正着。", "跳马，巧保中卒。", "红胜", "黑方: 稳健", "中炮进三兵", "如图1（红方优势", "局面：红优", "1996年全国赛曾出现过。"},
		around: []string{"%s也可。", "如改走%s，红优。", "%s，双方平稳。", "%s", "正着（如%s，黑胜）。", "%s 黑优"},
		lead:   []string{"另有一路变化如下：", "红方有两种走法："},
		to:     []string{"红方占优。", "黑胜"},
	}
	inEnglish = phrases{
		comma:  ", ",
		plain:  []string{"A quiet move.", "Red wins", "Played in 1996 (see game 2).", "Black: solid"},
		around: []string{"%s is also good.", "If %s, Red is better.", "%s", "Best (not %s)."},
		lead:   []string{"Another line runs:", "There are two ways:"},
		to:     []string{"Red is better.", "with equal chances."},
	}
	inVietnamese = phrases{
		comma:  ", ",
		plain:  []string{"Nước đi chính xác.", "Đỏ thắng", "Đen: vững chắc"},
		around: []string{"%s cũng được.", "Nếu %s, Đỏ ưu thế.", "%s"},
		lead:   []string{"Biến khác như sau:"},
		to:     []string{"Đỏ ưu thế."},
	}

	layouts = []layout{
		{name: "XQStudio", style: notation.Chinese, number: "%3d. ", filler: "…………", closes: true, spaced: true, words: inChinese},
		{name: "wrapped", style: notation.Chinese, number: "%3d. ", filler: "…………", closes: true, spaced: true, width: 17, words: inChinese},
		{name: "dpxq", style: notation.Chinese, number: "%d.", filler: " …………", notes: true, words: inChinese},
		{name: "magazine", style: notation.TraditionalChinese, number: "%d.", filler: "....", closes: true, words: inChinese},
		{name: "blog", style: notation.WXF, number: "%d. ", filler: "...", spaced: true, words: inEnglish},
		{name: "coordinates", style: notation.ICCS, number: "%d. ", filler: "...", closes: true, width: 40, words: inEnglish},
		{name: "Vietnamese", style: notation.Vietnamese, number: "%d. ", filler: "...", spaced: true, words: inVietnamese},
	}
)

// An annotator sets random games, and quotes legal lines in its comments.
type annotator struct {
	generator
	layout
}

// line plays random moves, and returns them with the positions before each and after the last.
func (a annotator) line(from xiangqi.Position, plies int) (moves []xiangqi.Move, positions []xiangqi.Position) {
	positions = append(positions, from)
	for legal := from.LegalMoves(); len(legal) > 0 && len(moves) < plies; legal = from.LegalMoves() {
		moves = append(moves, pick(a.generator, legal))
		from, _ = from.Play(moves[len(moves)-1])
		positions = append(positions, from)
	}
	return moves, positions
}

func (a annotator) quote(from xiangqi.Position) string {
	var texts []string
	moves, positions := a.line(from, 1+a.IntN(5))
	for i, move := range moves {
		texts = append(texts, a.style.Format(positions[i], move))
	}
	return strings.Join(texts, pick(a.generator, []string{a.words.comma, a.words.comma, " "}))
}

// comment is about the move between two positions. Only the main line's later
// numbers can show that a numbered line is quoted, so none stands near the end.
func (a annotator) comment(before, after xiangqi.Position, nearEnd bool) string {
	from := pick(a.generator, []xiangqi.Position{before, after})
	switch kind := a.IntN(6); {
	case kind == 0:
		return pick(a.generator, a.words.plain)
	case kind == 1:
		marks := pick(a.generator, [][]string{{"（1）", "（2）"}, {"(1) ", "(2) "}, {"①", "②"}, {"1、", "2、"}, {"1) ", "2) "}})
		return pick(a.generator, a.words.lead) + "\n" + marks[0] + a.quote(from) + "\n" + marks[1] + a.quote(from)
	case kind == 2 && !nearEnd:
		moves, positions := a.line(from, 1+a.IntN(6))
		return pick(a.generator, a.words.lead) + "\n" + a.list(moves, positions, nil) + pick(a.generator, a.words.to)
	}
	around := pick(a.generator, a.words.around)
	if nearEnd && (around == "%s" || !a.closes) {
		return pick(a.generator, a.words.plain)
	}
	return a.wrap(fmt.Sprintf(around, a.quote(from)))
}

func (a annotator) wrap(text string) string {
	if a.width == 0 {
		return text
	}
	var lines []string
	for line := range slices.Chunk([]rune(text), a.width) {
		lines = append(lines, string(line))
	}
	return strings.Join(lines, "\n")
}

// list sets moves a pair to a line, with the comments on the given plies.
func (a annotator) list(moves []xiangqi.Move, positions []xiangqi.Position, comments map[int]string) string {
	var text strings.Builder
	inRound := false
	for i, move := range moves {
		isRed := positions[i].Turn() == xiangqi.Red
		if !inRound {
			fmt.Fprintf(&text, a.number, positions[i].MoveNumber())
		}
		if !inRound && !isRed {
			text.WriteString(a.filler + " ")
		}
		text.WriteString(a.style.Format(positions[i], move))
		if a.notes && comments != nil && a.IntN(8) == 0 {
			text.WriteString(pick(a.generator, []string{"①", " ②", "(3)"}))
		}
		if inRound = isRed && comments[i] == "" && i < len(moves)-1; inRound {
			text.WriteString(" ")
			continue
		}
		if isRed && a.closes {
			text.WriteString(" " + a.filler)
		}
		text.WriteString("\n")
		if comments[i] != "" && a.spaced {
			text.WriteString("\n" + comments[i] + "\n\n")
		} else if comments[i] != "" {
			text.WriteString(comments[i] + "\n")
		}
	}
	return text.String()
}

func (a annotator) annotatedGame() (text string, game *record.Game) {
	start := xiangqi.Start()
	if a.IntN(3) == 0 {
		_, positions := a.line(start, 1+a.IntN(30))
		start = positions[len(positions)-1]
		text = fmt.Sprintf(pick(a.generator, []string{"FEN: %s\n", "[FEN %q]\n\n"}), start.FEN())
	}
	moves, positions := a.line(start, 10+a.IntN(50))
	comments := map[int]string{}
	for i := range moves {
		if a.IntN(4) == 0 {
			comments[i] = a.comment(positions[i], positions[i+1], i > len(moves)-8)
		}
	}
	return text + a.list(moves, positions, comments), record.New(start, moves...)
}

func TestRandomAnnotatedGamesKeepTheirMainLines(t *testing.T) {
	for i, layout := range layouts {
		t.Run(layout.name, func(t *testing.T) {
			a := annotator{generator{Rand: rand.New(rand.NewPCG(14, uint64(i)))}, layout}
			for range 30 {
				text, want := a.annotatedGame()
				o := readText(text)
				if len(o.games) != 1 || o.games[0].Start != want.Start || iccs(o.games[0]) != iccs(want) {
					t.Errorf("read %s, with %q\nwant %s\nfrom\n%s", o.trees(), o.messages, iccs(want), text)
				}
			}
		})
	}
}
