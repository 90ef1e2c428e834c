package jsonl

import (
	"encoding/json"
	"errors"
	"io"
	"iter"
	"regexp"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/charset"
	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
)

var (
	gameMember   = regexp.MustCompile(`"moves"\s*:\s*\[|"\w*"\s*:[\s\[]*"(?:\w+\\?/){9}|"fens"\s*:\s*\[`)
	startsObject = regexp.MustCompile(`^[\[,\s]*\{`)
)

// Matches reports whether a trimmed line belongs to a game in this format.
func Matches(line string) bool {
	isMember := strings.HasPrefix(line, `"`) && strings.Contains(line, ":")
	return (isMember || strings.Contains(line, "{") && startsObject.MatchString(line)) && gameMember.MatchString(line)
}

// IsCutOff reports whether a whole file is JSON that stops in the middle of its first
// value. A game that was cut off before its moves has no line that Matches.
func IsCutOff(text string) bool {
	if !startsObject.MatchString(text) {
		return false
	}
	var value json.RawMessage
	return errors.Is(json.NewDecoder(strings.NewReader(text)).Decode(&value), io.ErrUnexpectedEOF)
}

// A source is the text of one outermost object.
type source struct {
	text    []byte // stops growing once past the limit
	line    int
	garbled charset.Line
}

func (s *source) add(text string, line charset.Line) {
	if len(s.text) <= draft.MaxBytes {
		s.text = append(append(s.text, text...), '\n')
	}
	if line.Garbled != "" {
		s.garbled = line
	}
}

// objects finds the outermost objects, whether one to a line, indented or in
// an array. Unlike a json.Decoder, it carries on after a damaged one.
func objects(lines *charset.Lines) iter.Seq[source] {
	return func(yield func(source) bool) {
		var open source
		depth := 0
		for line, ok := lines.Next(); ok; line, ok = lines.Next() {
			text := halfwidth.Trim(line.Text)
			if depth > 0 && startsOwnLine(line.Text) {
				if depth = 0; !yield(open) {
					return
				}
			}
			if depth == 0 && !startsObject.MatchString(text) {
				continue
			}
			start := 0
			for at := range punctuation(text) {
				switch {
				case text[at] == '{':
					if depth++; depth == 1 {
						open, start = source{line: line.Number}, at
					}
				case text[at] != '}':
				case depth > 1:
					depth--
				case depth == 1:
					open.add(text[start:at+1], line)
					if depth = 0; !yield(open) {
						return
					}
				}
			}
			if depth > 0 {
				open.add(text[start:], line)
			}
		}
		if depth > 0 && lines.Err() == nil {
			yield(open)
		}
	}
}

// startsOwnLine reports whether a line is the next of a file with a game to each line.
func startsOwnLine(line string) bool {
	return strings.HasPrefix(line, "{") && Matches(line)
}

// punctuation yields the offsets of the braces, commas and colons outside strings.
func punctuation[Text string | []byte](line Text) iter.Seq[int] {
	return func(yield func(int) bool) {
		inString := false
		for at := 0; at < len(line); at++ {
			switch line[at] {
			case '\\':
				at++
			case '"':
				inString = !inString
			case '{', '}', ',', ':':
				if !inString && !yield(at) {
					return
				}
			}
		}
	}
}
