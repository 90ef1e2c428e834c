package pgn

import (
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/format/internal/movetext"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/record"
)

var (
	escape = strings.NewReplacer(`"`, `\"`, `\`, `\\`)

	formatTags = map[notation.Style]string{
		notation.ICCS:               "ICCS",
		notation.WXF:                "WXF",
		notation.Chinese:            "Chinese",
		notation.TraditionalChinese: "Chinese",
		notation.Algebraic:          "Algebraic",
		notation.WinBoard:           "WinBoard",
		notation.Vietnamese:         "Vietnamese",
	}

	// The programs that read algebraic moves expect the tags of chess.
	westernNames    = map[string]string{"Red": "White", "RedElo": "WhiteElo", "RedTeam": "WhiteTeam"}
	winBoardLetters = strings.NewReplacer("N", "H", "n", "h", "B", "E", "b", "e")
)

// Append writes a game, and a blank line after it.
func Append(text []byte, game *record.Game, style notation.Style, losses *draft.Losses) ([]byte, error) {
	western := style == notation.Algebraic || style == notation.WinBoard
	if game.Tags.Get("Game") == "" && !western {
		text = appendTag(text, "Game", "Chinese Chess")
	}
	for _, tag := range game.Tags {
		name := tag.Name
		if western && westernNames[name] != "" {
			name = westernNames[name]
		}
		if strings.ContainsFunc(name, func(r rune) bool { return !isNameCharacter(r) }) {
			losses.Add(fault.LostTagSigns.Errorf("spaces and signs in a tag's name (they are now _)"))
			name = strings.Map(nameCharacter, name)
		}
		text = appendTag(text, name, draft.OneLine(tag.Value))
	}
	text = appendTag(text, "Result", string(game.Result))
	if western && game.Tags.Get("Variant") == "" {
		text = appendTag(text, "Variant", "xiangqi")
	}
	if !draft.HasStandardStart(game) {
		placement, rest, _ := strings.Cut(game.Start.FEN(), " ")
		if style == notation.WinBoard {
			placement = winBoardLetters.Replace(placement)
		}
		text = appendTag(text, "FEN", placement+" "+rest)
		if western {
			text = appendTag(text, "SetUp", "1")
		}
	}
	text = append(appendTag(text, "Format", formatTags[style]), '\n')

	text, err := movetext.Braces(style).Append(text, game, losses)
	return append(append(text, game.Result...), "\n\n"...), err
}

func nameCharacter(r rune) rune {
	if isNameCharacter(r) {
		return r
	}
	return '_'
}

func appendTag(text []byte, name, value string) []byte {
	text = append(append(append(text, '['), name...), ` "`...)
	return append(append(text, escape.Replace(value)...), "\"]\n"...)
}
