// Package plain reads the "name: value" lines above a pasted list of moves,
// and writes such lists.
package plain

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/format/internal/movetext"
	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
	"github.com/chuhe-xiangqi/chuhe/internal/text/spelling"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/record"
)

const longestName = 60 // bytes

// Header is the [movetext.Header] for a labelled line.
func Header(line string) (field movetext.Field, rest string, ok bool) {
	if field, ok := sectionHeading(line); ok {
		return field, "", true
	}
	label, value, ok := cutLabel(line)
	if !ok {
		return field, "", false
	}
	name, known := draft.TagName(label)
	if !known {
		return movetext.Field{Kind: movetext.Unknown, Name: name, Value: value}, "", isName(name) && !holdsPlay(value)
	}
	value, rest = cutAtNextLabel(value)
	if (name == "Red" || name == "Black") && isMove(value) {
		return field, "", false // 红方：炮二平五
	}
	return movetext.Field{Kind: movetext.Label, Name: name, Value: value}, rest, true
}

// cutLabel reads "name: value", with a colon of either width, or 【name】value.
func cutLabel(line string) (label, value string, ok bool) {
	separators := []string{":", "："}
	if inside, bracketed := strings.CutPrefix(line, "【"); bracketed {
		line, separators = inside, []string{"】"}
	}
	end := min(len(line), longestName)
	for _, separator := range separators {
		if at := strings.Index(line[:end], separator); at > 0 {
			end, label, value, ok = at, line[:at], line[at+len(separator):], true
		}
	}
	return label, strings.TrimLeftFunc(value, halfwidth.IsSpace), ok
}

// cutAtNextLabel parts two fields on one line, as in 红方：甲　黑方：乙. Of the English
// labels, which are ordinary words, only those of a game's summary count.
func cutAtNextLabel(text string) (value, rest string) {
	const farthest = 200 // bytes
	afterSpace := false
	for at, r := range text[:min(len(text), farthest)] {
		if afterSpace && !halfwidth.IsSpace(r) {
			label, _, _ := cutLabel(text[at:])
			if _, known := draft.TagName(label); known && (r >= utf8.RuneSelf || label == "Black" || label == "Result") {
				return strings.TrimRight(text[:at], " ,;-–"), text[at:]
			}
		}
		afterSpace = halfwidth.IsSpace(r)
	}
	return text, ""
}

func isName(name string) bool {
	for i, r := range name {
		if !unicode.IsLetter(r) && r != '_' && (i == 0 || !unicode.IsDigit(r)) {
			return false
		}
	}
	_, _, scans := spelling.Scan(name)
	return name != "" && len(name) < longestName-len("：") && !scans
}

// isMove reports whether a player's name is really a move. Handles such as
// Rb10 are too like algebraic moves for those to count.
func isMove(value string) bool {
	value = halfwidth.Trim(value)
	token, _, ok := spelling.Scan(value)
	isVietnamese := token.Letters() == spelling.VietnameseLetters || token.HasTwoReadings()
	return ok && (isVietnamese || strings.ContainsAny(token.String(), "进進退平")) || wxfOrICCS.MatchString(value)
}

var wxfOrICCS = regexp.MustCompile(`(?i)^(?:[kaebhnrcp][1-9+-][.=+-][1-9]|[a-i]\d-?[a-i]\d)(?:\s|$)`)

// holdsPlay reports whether a value is the list of moves itself, or part of an address.
func holdsPlay(value string) bool {
	value = halfwidth.String(value)
	_, _, scans := spelling.Scan(strings.TrimLeft(value, "1. "))
	return scans || strings.HasPrefix(value, "//")
}

// Append writes a game, and a blank line after it.
func Append(text []byte, game *record.Game, style notation.Style, losses *draft.Losses) ([]byte, error) {
	appendField := func(name, value string) {
		if style == notation.Chinese {
			name = draft.ChineseLabel(name)
		}
		text = fmt.Appendf(text, "%s: %s\n", name, draft.OneLine(value))
	}

	// An unknown name counts as a label only below a known one.
	var unknown record.Tags
	for _, tag := range game.Tags {
		if _, known := draft.TagName(tag.Name); known {
			appendField(tag.Name, tag.Value)
		} else if isName(tag.Name) && !holdsPlay(tag.Value) {
			unknown = append(unknown, tag)
		} else {
			losses.Tag(tag.Name)
		}
	}
	if style == notation.Chinese {
		appendField("Result", draft.ChineseResult(game.Result))
	} else {
		appendField("Result", string(game.Result))
	}
	for _, tag := range unknown {
		appendField(tag.Name, tag.Value)
	}
	if style == notation.Algebraic || style == notation.WinBoard || style == notation.Vietnamese {
		appendField("Notation", string(style))
	}
	if !draft.HasStandardStart(game) || game.Root.Next() == nil {
		appendField("FEN", game.Start.FEN())
	}

	layout := movetext.Braces(style)
	layout.Marks = true
	text, err := layout.Append(append(text, '\n'), game, losses)
	if game.Root.Next() == nil {
		text = append(text, "*\n"...) // or the next game's header would run on from this one
	}
	return append(text, '\n'), err
}
