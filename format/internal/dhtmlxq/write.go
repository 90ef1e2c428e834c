package dhtmlxq

import (
	"fmt"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/charset"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

var fieldNames = map[string]string{
	"Title": "title", "Event": "event", "Site": "place", "Date": "date", "Round": "round",
	"Group": "group", "Table": "table", "Opening": "open", "Category": "class", "Source": "refer",
	"Red": "red", "RedName": "redname", "RedTeam": "redteam", "RedElo": "redrating", "RedTime": "redtime",
	"Black": "black", "BlackName": "blackname", "BlackTeam": "blackteam", "BlackElo": "blackrating", "BlackTime": "blacktime",
	"TimeControl": "timerule", "Termination": "endtype", "RecordType": "type", "GameType": "gametype",
	"Annotator": "remark", "Author": "author", "Arbiter": "judge", "Recorder": "record", "Owner": "owner",
}

// escape keeps users' text from being read as fields, or as HTML by the page
// that the game is pasted into.
var escape = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "[", "&#91;", "［", "&#65339;", "|", "&#124;", `\u`, "&#92;u", `\U`, "&#92;U", "\n", "||")

var traditional = strings.NewReplacer("红", "紅", "胜", "勝")

type writer struct {
	text   []byte
	losses *draft.Losses
}

// A pendingLine is a variation that waits for its turn.
type pendingLine struct {
	first       *record.Node
	parent, ply int
}

// Append writes a game.
func Append(text []byte, game *record.Game, encoding charset.Charset, losses *draft.Losses) ([]byte, error) {
	slots, err := draft.SlotsOf(game.Start)
	if err != nil {
		return nil, err
	}
	w := writer{append(text, "[DhtmlXQ]\n"...), losses}
	for _, tag := range game.Tags {
		if name := fieldNames[tag.Name]; name != "" {
			w.field(name, tag.Value)
		} else {
			losses.Tag(tag.Name)
		}
	}
	result := draft.ChineseResult(game.Result)
	if encoding == charset.Big5 || encoding == charset.ShiftJIS {
		result = traditional.Replace(result)
	}
	w.field("result", result)
	w.field("binit", string(appendSquares(nil, slots[:]...)))
	losses.Counters(game)
	if game.Start.Turn == xiangqi.Black && game.Root.Next() == nil {
		losses.Add(fault.LostTurn.Errorf("Black's turn in a position with no moves"))
	}
	if game.Root.Comment != "" {
		w.field("comment0", game.Root.Comment)
	}

	lines := []pendingLine{{ply: 1}}
	for number := 0; number < len(lines); number++ {
		lines = append(lines, w.line(&game.Root, lines[number], number)...)
	}
	return append(w.text, "[/DhtmlXQ]\n"...), nil
}

// line writes one line with its comments, and returns the variations on it.
func (w *writer) line(root *record.Node, l pendingLine, number int) (variations []pendingLine) {
	name, commentPrefix, nodes := "movelist", "comment", root.Children
	if number > 0 {
		name, commentPrefix = fmt.Sprintf("move_%d_%d_%d", l.parent, l.ply, number), fmt.Sprintf("comment%d_", number)
		nodes = []*record.Node{l.first}
	}
	var digits []byte
	for ply := l.ply; len(nodes) > 0; ply++ {
		node := nodes[0]
		digits = appendSquares(digits, node.Move.From, node.Move.To)
		if comment := w.losses.OnlyComment(node); comment != "" {
			w.field(fmt.Sprint(commentPrefix, ply), comment)
		}
		for _, other := range nodes[1:] {
			variations = append(variations, pendingLine{other, number, ply})
		}
		nodes = node.Children
	}
	w.field(name, string(digits))
	return variations
}

func (w *writer) field(name, value string) {
	w.text = fmt.Appendf(w.text, "[DhtmlXQ_%s]%s[/DhtmlXQ_%[1]s]\n", name, escape.Replace(value))
}

func appendSquares(digits []byte, squares ...xiangqi.Square) []byte {
	for _, square := range squares {
		if square == draft.OffBoard {
			digits = append(digits, "99"...)
		} else {
			digits = append(digits, byte('0'+square.File()), byte('0'+xiangqi.Ranks-1-square.Rank()))
		}
	}
	return digits
}
