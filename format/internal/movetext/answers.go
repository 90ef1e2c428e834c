package movetext

import (
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/text/charset"
	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
	"github.com/chuhe-xiangqi/chuhe/internal/text/spelling"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A list of exercises may end with its answers, under a heading and numbered like the positions.

// Games are yielded as they are read, so the list is looked for only this far ahead.
const (
	farthestListLines = 20_000
	farthestListBytes = 2 << 20
)

// listLabel takes the place of an answer's number.
const listLabel = "Answer: "

var (
	listHeading = regexp.MustCompile(`(?i)^[#=*\-【\s]*(?:(answers|solutions|answer key|vastused|lahendused|[参參]考答案)|` + answerWords + `)[:：=*\-】\s]*$`)
	listEntry   = regexp.MustCompile(`(?i)^(第|` + exerciseWords + `)?\s*(\d{1,5})\s*([题題局問][.:、]?|[.):、]|\s)\s*`)
)

// A listedAnswer is an entry of the list, without its number.
type listedAnswer struct {
	number int
	lines  []charset.Line
}

// placeAnswers moves each answer of a closing list up to its position, where it is read like
// any other. The line just read holds the first position.
func (r *reader) placeAnswers(first Field) {
	ahead, positions, heading := r.findAnswerList()
	if heading < 0 {
		return
	}
	answers := listedAnswers(ahead[heading+1:])
	isPlural := listHeading.FindStringSubmatch(halfwidth.Trim(ahead[heading].Text))[1] != ""
	if len(answers) == 0 || !isPlural && !answers[0].canFollow(first) {
		return // these are words, or the last position's own moves
	}
	if !numberFromZero(answers, len(positions)) {
		r.unmatchedList, answers = ahead[heading].Number, nil
	}
	var placed []charset.Line
	done := 0
	for _, answer := range answers {
		at := positions[answer.number] + 1
		if at < heading && isCaptionAt(ahead[:heading], at, positions) {
			at++
		}
		placed = append(append(placed, ahead[done:at]...), answer.lines...)
		done = at
	}
	placed = append(placed, ahead[done:heading]...)
	r.lines = charset.LinesFrom(func() (line charset.Line, err error) {
		if len(placed) == 0 {
			return line, io.EOF
		}
		line, placed = placed[0], placed[1:]
		return line, nil
	})
}

// findAnswerList returns the rest of the file, and the indexes in it of the positions and of the
// list's heading. That is -1 unless there is just one, below the last of several positions.
func (r *reader) findAnswerList() (ahead []charset.Line, positions []int, heading int) {
	const longestHeading = 60 // bytes
	heading, size := -1, 0
	for line, ok := r.lines.Peek(0); ok; line, ok = r.lines.Peek(len(ahead)) {
		if len(line.Text) <= longestHeading && listHeading.MatchString(halfwidth.Trim(line.Text)) {
			if heading >= 0 {
				return nil, nil, -1
			}
			heading = len(ahead)
		}
		ahead, size = append(ahead, line), size+len(line.Text)
		if len(ahead) > farthestListLines || size > farthestListBytes {
			return nil, nil, -1
		}
	}
	if heading < 0 {
		return nil, nil, -1
	}
	positions = []int{-1}
	for i, line := range ahead {
		if text := halfwidth.Trim(line.Text); text != "" {
			if field, _, ok := r.fieldAt(text); ok && field.Kind == Position {
				positions = append(positions, i)
			}
		}
	}
	if len(positions) < 2 || positions[len(positions)-1] > heading {
		return nil, nil, -1
	}
	return ahead, positions, heading
}

// listedAnswers cuts the list at each line that is numbered in the same way as its first.
func listedAnswers(lines []charset.Line) (answers []listedAnswer) {
	style := ""
	for _, line := range lines {
		line.Text = halfwidth.Trim(line.Text)
		label := listEntry.FindStringSubmatch(halfwidth.String(line.Text))
		if label != nil && (answers == nil || label[1]+label[3] == style) {
			style = label[1] + label[3]
			number, _ := strconv.Atoi(label[2]) // it is a few digits
			answers = append(answers, listedAnswer{number: number})
			line.Text = string([]rune(line.Text)[len([]rune(label[0])):])
		}
		if line.Text == "" || answers == nil {
			continue
		}
		last := &answers[len(answers)-1]
		if last.lines == nil && startsWithPlayedMove(line.Text) {
			line.Text = listLabel + line.Text
		} else if last.lines == nil {
			line.Text = "{" + listLabel + strings.ReplaceAll(line.Text, "}", ")") + "}" // the label keeps it from a pupil
		}
		last.lines = append(last.lines, line)
	}
	return answers
}

// numberFromZero gives each answer the index of its position, and reports whether that is sure.
// A list may start at any number if it is complete.
func numberFromZero(answers []listedAnswer, positions int) bool {
	base := 1
	if len(answers) == positions {
		base = answers[0].number
	}
	previous := -1
	for i := range answers {
		answers[i].number -= base
		if answers[i].number <= previous || answers[i].number >= positions {
			return false
		}
		previous = answers[i].number
	}
	return true
}

// canFollow reports whether the answer begins with a move that is legal in a position.
func (a listedAnswer) canFollow(position Field) bool {
	start, err := xiangqi.ParseFEN(position.Value)
	if err != nil || a.lines == nil {
		return false
	}
	lexer := newLexer(strings.TrimPrefix(a.lines[0].Text, listLabel), false)
	for found := lexer.next(); found.kind != endOfLine; found = lexer.next() {
		if found.kind == move {
			_, _, failure := spelling.Resolve(start, []spelling.Token{found.token}, spelling.AnyRanks)
			return failure == nil
		}
	}
	return false
}

// isCaptionAt reports whether the line below a position is neither the next one nor its title.
func isCaptionAt(lines []charset.Line, at int, positions []int) bool {
	_, isPosition := slices.BinarySearch(positions, at)
	_, isTitle := slices.BinarySearch(positions, at+1)
	return !isPosition && !isTitle && halfwidth.Trim(lines[at].Text) != ""
}
