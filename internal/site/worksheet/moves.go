package worksheet

import (
	"html"
	"html/template"
	"strconv"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/teach"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A writtenMove has its number, if it needs one, and any remark that follows it.
type writtenMove struct {
	Text   template.HTML
	Remark string
}

// writeLine writes a line from one of its moves on. It numbers them from 1, as a pupil would.
func (s Sheet) writeLine(start xiangqi.Position, line []xiangqi.Move, from int) []writtenMove {
	var written []writtenMove
	position := after(start, line[:from])
	for i := from; i < len(line); i++ {
		number := ""
		if i == from || position.Turn() == xiangqi.Red {
			number = teach.MoveNumber(start.Turn(), i)
		}
		written = append(written, s.writeMove(number, position, line[i]))
		position = after(position, line[i:i+1])
	}
	return written
}

// writeGame writes the moves of an item to read, under their own numbers.
func (s Sheet) writeGame(e Exercise) []writtenMove {
	var written []writtenMove
	position := e.Start
	for i, move := range e.Lead {
		number := ""
		if position.Turn() == xiangqi.Red {
			number = strconv.Itoa(position.MoveNumber()) + "."
		} else if i == 0 || written[i-1].Remark != "" {
			number = strconv.Itoa(position.MoveNumber()) + "…"
		}
		written = append(written, s.writeMove(number, position, move))
		if i < len(e.Remarks) {
			written[i].Remark = e.Remarks[i]
		}
		position = after(position, e.Lead[i:i+1])
	}
	return written
}

func (s Sheet) writeMove(number string, position xiangqi.Position, move xiangqi.Move) writtenMove {
	// A template would also escape the plus of H8+7, which a search of the file then misses.
	text := strings.TrimSpace(number + " " + s.Notation.Format(position, move))
	return writtenMove{Text: template.HTML(html.EscapeString(text))}
}

func after(position xiangqi.Position, moves []xiangqi.Move) xiangqi.Position {
	for _, move := range moves {
		position, _ = position.Play(move) // an exercise's moves are legal
	}
	return position
}

func lineBreaks(texts ...string) (count int) {
	for _, text := range texts {
		count += strings.Count(text, "\n")
	}
	return count
}

// isLong reports whether words and moves may fill most of a page. Keeping those together
// would only leave the page before them empty.
func isLong(bytes, breaks, plies int) bool {
	const bytesToLine, bytesToMove = 100, 11
	return bytes+breaks*bytesToLine+plies*bytesToMove > longText
}
