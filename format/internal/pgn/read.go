// Package pgn reads the tags of PGN, and writes PGN.
package pgn

import (
	"strings"
	"unicode"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/format/internal/movetext"
	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
)

var (
	unescape    = strings.NewReplacer(`\"`, `"`, `\\`, `\`)
	straightens = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "＂", `"`)
)

// Header is the [movetext.Header] for a tag pair.
func Header(line string) (field movetext.Field, rest string, ok bool) {
	if strings.HasPrefix(line, "［") {
		line = halfwidth.String(line)
	}
	body, ok := strings.CutPrefix(line, "[")
	if !ok {
		return field, "", false
	}
	body = strings.TrimLeft(body, " \t")
	end := strings.IndexFunc(body, func(r rune) bool { return !isNameCharacter(r) })
	if end <= 0 {
		return field, "", false
	}
	field = movetext.Field{Kind: movetext.Tag, Name: body[:end]}
	body = strings.TrimLeftFunc(body[end:], func(r rune) bool { return halfwidth.IsSpace(r) || r == ':' || r == '=' })
	if !strings.HasPrefix(body, `"`) && strings.HasPrefix(halfwidth.String(body[:min(len(body), 3)]), `"`) {
		body = straightens.Replace(body)
	}

	if quoted, ok := strings.CutPrefix(body, `"`); ok {
		field.Value, rest = quotedValue(quoted)
		return field, rest, true
	}
	// Without quotes, only a known name tells a tag from a title in brackets.
	value, closed := strings.CutSuffix(body, "]")
	name, known := draft.TagName(field.Name)
	field.Value = strings.Trim(value, "'")
	return field, "", known && closed && name != "Game"
}

func isNameCharacter(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '-'
}

// quotedValue reads up to the quote that is followed by a bracket, since many
// programs escape neither quotes nor backslashes.
func quotedValue(text string) (value, rest string) {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			if rest, closed := strings.CutPrefix(strings.TrimLeft(text[i+1:], " \t"), "]"); closed {
				if value = text[:i]; strings.Contains(value, `\`) {
					value = unescape.Replace(value)
				}
				return value, rest
			}
		}
	}
	return strings.TrimSuffix(strings.TrimSuffix(text, "]"), `"`), ""
}
