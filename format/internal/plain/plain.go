// Package plain reads the "name: value" lines above a pasted list of moves,
// and writes such lists.
package plain

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/format/internal/movetext"
	"github.com/chuhe-xiangqi/chuhe/internal/narrow"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/record"
)

const longestName = 60 // bytes

// Header is the [movetext.Header] for a labelled line.
func Header(line string) (field movetext.Field, rest string, ok bool) {
	head := line[:min(len(line), longestName)]
	colon, width := strings.IndexByte(head, ':'), 1
	if wide := strings.Index(head, "："); wide >= 0 && (colon < 0 || wide < colon) {
		colon, width = wide, len("：")
	}
	if colon <= 0 {
		return field, "", false
	}
	name, known := draft.TagName(line[:colon])
	field = movetext.Field{Kind: movetext.Label, Name: name, Value: narrow.Trim(line[colon+width:])}
	if known {
		return field, "", true
	}
	field.Kind = movetext.Unknown
	return field, "", isName(name) && !holdsPlay(field.Value)
}

func isName(name string) bool {
	for i, r := range name {
		if !unicode.IsLetter(r) && r != '_' && (i == 0 || !unicode.IsDigit(r)) {
			return false
		}
	}
	_, _, isMove := notation.Scan(name)
	return name != "" && len(name) < longestName-len("：") && !isMove
}

// holdsPlay reports whether a value is the list of moves itself, or part of an address.
func holdsPlay(value string) bool {
	value = narrow.String(value)
	_, _, isMove := notation.Scan(strings.TrimLeft(value, "1. "))
	return isMove || strings.HasPrefix(value, "//")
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
	if style == notation.Algebraic || style == notation.WinBoard {
		appendField("Notation", string(style))
	}
	if !draft.HasStandardStart(game) || game.Root.Next() == nil {
		appendField("FEN", game.Start.FEN())
	}

	layout := movetext.Braces(style)
	layout.Marks = true
	text, err := layout.Append(append(text, '\n'), game, losses)
	return append(text, '\n'), err
}
