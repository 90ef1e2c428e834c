// Package wxf reads the header of a WXF file, as PlayOK and XieXie write it,
// and writes such files.
package wxf

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/format/internal/movetext"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/record"
)

// keywords are the tags that have a line of their own, beside the players.
var keywords = []string{"Game", "Title", "Date", "Event", "Site", "Round", "Opening", "Author", "Annotator"}

// IsStart reports whether a trimmed line opens the moves, and returns the rest of it.
func IsStart(line string) (rest string, ok bool) {
	count := 0
	for at, r := range line {
		r = halfwidth.Rune(r)
		switch {
		case count < len("start") && r|0x20 == rune("start"[count]):
			count++
		case count == len("start") && r == '{':
			_, size := utf8.DecodeRuneInString(line[at:])
			return line[at+size:], true
		case count < len("start") || r != ' ':
			return "", false
		}
	}
	return "", false
}

// IsFormatLine reports whether a trimmed line is FORMAT WXF.
func IsFormatLine(line string) bool {
	const longest = 100
	return len(line) < longest && strings.EqualFold(strings.Join(strings.Fields(halfwidth.String(line)), " "), "format wxf")
}

// Header is the [movetext.Header] for a keyword line and for START{.
func Header(line string) (field movetext.Field, rest string, ok bool) {
	if rest, ok := IsStart(line); ok {
		return movetext.Field{Kind: movetext.Marker}, rest, true
	}
	keyword, value := line, ""
	if end := strings.IndexFunc(line, halfwidth.IsSpace); end >= 0 {
		keyword, value = line[:end], halfwidth.Trim(line[end:])
	}
	if folded := halfwidth.String(keyword); folded != keyword {
		keyword, value = folded, halfwidth.String(value)
	}
	name, known := draft.TagName(keyword)
	// A title such as "Red wins in style" starts with a keyword too.
	oneCase := keyword == strings.ToUpper(keyword) || keyword == strings.ToLower(keyword)
	aligned := strings.Contains(line, "  ") || strings.ContainsAny(line, ";\t")
	isPlayer := name == "Red" || name == "Black"
	if !known || keyword[0] >= utf8.RuneSelf || (isPlayer || name == "Game") && !oneCase && !aligned {
		return field, "", false
	}
	field = movetext.Field{Kind: movetext.Label, Name: name, Value: value}
	if isPlayer {
		// The rating goes back as a line of its own.
		parts := strings.SplitN(value+";;", ";", 3)
		field.Value = parts[0]
		if rating := halfwidth.Trim(parts[1]); rating != "" {
			rest = strings.ToUpper(name) + "ELO " + rating
		}
	}
	return field, rest, true
}

var wxfLetters = strings.NewReplacer("N", "H", "n", "h", "B", "E", "b", "e")

// Append writes a game's main line, and a blank line after it.
func Append(text []byte, game *record.Game, losses *draft.Losses) ([]byte, error) {
	appendField := func(keyword, value string) {
		text = fmt.Appendf(text, "%-7s %s\n", strings.ToUpper(keyword), draft.OneLine(value))
	}
	part := func(name string) string {
		value := game.Tags.Get(name)
		if strings.Contains(value, ";") {
			losses.Add(fault.LostSemicolon.Errorf("a semicolon in a player's name (it is now a comma)"))
		}
		return strings.ReplaceAll(value, ";", ",")
	}

	appendField("Format", "WXF")
	appendField("Red", part("Red")+" ; "+part("RedElo")+" ;;")
	appendField("Black", part("Black")+" ; "+part("BlackElo")+" ;;")
	appendField("Result", string(game.Result))
	for _, tag := range game.Tags {
		if slices.Contains(keywords, tag.Name) {
			appendField(tag.Name, tag.Value)
		} else if !slices.Contains([]string{"Red", "RedElo", "Black", "BlackElo"}, tag.Name) {
			losses.Tag(tag.Name)
		}
	}
	if !draft.HasStandardStart(game) {
		placement, rest, _ := strings.Cut(game.Start.FEN(), " ")
		appendField("FEN", wxfLetters.Replace(placement)+" "+rest)
	}

	layout := movetext.Layout{Style: notation.WXF, Open: "/* ", Close: " */", Substitute: "* /", Marks: true}
	text, err := layout.Append(append(text, "START{\n"...), game, losses)
	return append(text, "}END\n\n"...), err
}
