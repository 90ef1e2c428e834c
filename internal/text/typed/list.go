package typed

import (
	"regexp"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
	"github.com/chuhe-xiangqi/chuhe/internal/text/spelling"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

var moveNumber = regexp.MustCompile(`^\d+\.+`)

// Split cuts a list into moves at its spaces and commas, and drops the move
// numbers. A move in words, such as "Pháo 2 bình 5", stays in one piece.
func Split(list string) []string {
	var texts []string
	list = strings.ReplaceAll(halfwidth.String(list), ",", "\n")
	for list = halfwidth.Trim(list); list != ""; list = halfwidth.Trim(list) {
		_, rest, isMove := spelling.Scan(list)
		if number := moveNumber.FindString(list); number != "" && !isMove {
			list = list[len(number):]
			continue
		}
		end := len(list)
		if gap := strings.IndexFunc(rest, halfwidth.IsSpace); gap >= 0 {
			end -= len(rest) - gap
		}
		texts, list = append(texts, list[:end]), list[end:]
	}
	return texts
}

// A Parser reads one move.
type Parser func(xiangqi.Position, string) (xiangqi.Move, error)

// ParserFor returns [notation.Parse] for the moves of one list. A move such as P5.4
// is WXF or Vietnamese as the list shows, or failing that as the reader's style suggests.
func ParserFor(style notation.Style, texts ...string) Parser {
	tokens := make([]spelling.Token, len(texts))
	for i, text := range texts {
		tokens[i], _, _ = spelling.Scan(halfwidth.Trim(text))
	}
	letters := spelling.LettersOf(tokens)
	if style != notation.Vietnamese {
		style = notation.ICCS // so that it has no say in the ranks
	}
	return func(position xiangqi.Position, text string) (xiangqi.Move, error) {
		token, rest, _ := spelling.Scan(halfwidth.Trim(text))
		if letters == spelling.AnyLetters || !token.HasTwoReadings() || !spelling.OnlyMarks(rest) {
			return style.Parse(position, text)
		}
		line := []spelling.Token{token}
		spelling.Settle(line, letters)
		moves, _, failure := spelling.Resolve(position, line, spelling.AnyRanks)
		if failure != nil {
			fault := notation.Fault(failure.Fault)
			return xiangqi.Move{}, &notation.Error{Text: failure.Text, Fault: fault, Candidates: failure.Candidates, Cause: failure.Cause}
		}
		return moves[0], nil
	}
}
