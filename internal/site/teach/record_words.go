package teach

import (
	"iter"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chuhe-xiangqi/chuhe/internal/text/spelling"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

var (
	// answerLabel matches what announces an answer, in the site's languages.
	answerLabel = regexp.MustCompile(`(?i)(?:\b(?:answers?|solution|key|best move|vastus|lahendus)|答案|答え|解答|正解|解法|[着著]法|đáp án|lời giải)\s*[:：=]|\bbm\s`)
	sentenceEnd = regexp.MustCompile(`[。！？；\n]|\D[.!?;]\s`)
)

// searchedText is how many bytes of a comment can hold what pupils are shown.
const searchedText = utf8.UTFMax * MaxText

func isQuestion(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasSuffix(text, "?") || strings.HasSuffix(text, "？")
}

// cutAtAnswer parts a text before the sentence that first names a move or announces the answer.
func cutAtAnswer(text string, position xiangqi.Position) (shown, withheld string) {
	searched := text[:min(len(text), searchedText)]
	if label := answerLabel.FindStringIndex(searched); label != nil {
		searched = searched[:label[0]]
	}
	cut := len(searched)
	if move := firstMoveIn(searched, position); move >= 0 {
		cut = 0
		if ends := sentenceEnd.FindAllStringIndex(searched[:move], -1); ends != nil {
			cut = ends[len(ends)-1][1]
		}
	}
	return strings.TrimSpace(text[:cut]), strings.TrimSpace(text[cut:])
}

// A quotedMove is something in a text that is spelt like a move.
type quotedMove struct {
	token    spelling.Token
	from, to int
}

// firstMoveIn returns the offset of the first move in a text, or -1. One as short as "B3"
// is as likely to number a problem, so it counts only if it can be played.
func firstMoveIn(text string, position xiangqi.Position) int {
	const shortestSure = 4 // characters
	for found := range tokensIn(text) {
		_, _, failure := spelling.Resolve(position, []spelling.Token{found.token}, spelling.AnyRanks)
		canBePlayed := failure == nil || failure.Candidates != nil
		if canBePlayed || utf8.RuneCountInString(text[found.from:found.to]) >= shortestSure {
			return found.from
		}
	}
	return -1
}

func tokensIn(text string) iter.Seq[quotedMove] {
	return func(yield func(quotedMove) bool) {
		resume, inWord := 0, false
		for at, r := range text {
			startsWord := !inWord || !isLatinOrDigit(r)
			inWord = isLatinOrDigit(r)
			if at < resume || !startsWord {
				continue
			}
			token, rest, ok := spelling.Scan(text[at:])
			if next, _ := utf8.DecodeRuneInString(rest); !ok || inWord && isLatinOrDigit(next) {
				continue
			}
			if resume = len(text) - len(rest); !yield(quotedMove{token, at, resume}) {
				return
			}
		}
	}
}

func isLatinOrDigit(r rune) bool { return unicode.Is(unicode.Latin, r) || unicode.IsDigit(r) }
