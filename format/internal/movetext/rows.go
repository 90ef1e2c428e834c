package movetext

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
)

// A spreadsheet of exercises has a row for each, with the position in a cell of its own.

const (
	separators   = "\t,;|，"
	longestRow   = 8 << 10 // bytes
	mostRowLines = 50
	longestGrade = 2 // bytes; a cell such as "B3" is more likely that than a move
)

var (
	quotedCell     = regexp.MustCompile(`(?:^|[` + separators + `])"`)
	positionColumn = regexp.MustCompile(`(?i)fen|position|seis|局面|棋局|thế cờ`)
	answerColumn   = regexp.MustCompile(`(?i)^(?:` + answerWords + `|moves?|[着著]法)$`)
	sideToMove     = regexp.MustCompile(`^[wrb]$`)
	titleColumn    = regexp.MustCompile(`(?i)^(?:name|nimi|名[称稱前]|[题題]目|tên)$`)
)

type row struct {
	cells     []string
	separator rune
	lines     int
	position  Field
	column    int // of the position
}

// A table is what is known of the spreadsheet that is being read.
type table struct {
	above string   // the latest line with a letter, until a row is found
	names []string // of the columns, if it has a header
	last  row
}

// readRow takes a spreadsheet's row that starts on the line just read, and reports whether there is one.
func (r *reader) readRow() bool {
	text := r.line.Text
	if r.game.tagged || r.held != "" || len(text) > longestRow {
		return false
	}
	if r.table.last.lines > 0 && strings.Trim(text, separators+`" `) == "" {
		return true // an empty row
	}
	found, ok := r.rowAt(text)
	if !ok {
		if strings.ContainsFunc(text, unicode.IsLetter) {
			r.table.above = text
		}
		return false
	}
	names := r.table.namesFor(found)
	parts, ok := found.sort(names)
	if !ok {
		return false
	}
	r.flush()
	r.noteSource(r.line)
	found.position.line, found.position.Title = r.line.Number, parts.title
	r.takeField(found.position)
	r.noteSize(r.line)
	r.game.IsExercise = true
	for _, tag := range parts.tags {
		r.game.SetTag(r.line.Number, tag.Name, tag.Value)
	}
	for _, remark := range parts.remarks {
		r.game.addComment("\n", remark)
	}
	r.passage.depth = len(r.game.open)
	r.readPlay(draft.OneLine(asPlay(strings.Join(parts.play, " "))), false)
	for range found.lines - 1 {
		r.line, _ = r.lines.Next()
	}
	return true
}

// rowAt finds the separator that leaves a position alone in a cell.
func (r *reader) rowAt(text string) (found row, ok bool) {
	if !strings.ContainsAny(text, separators+`"`) {
		return found, false
	}
	text, found.lines = r.withRestOfCell(text)
	const fewestSlashes = 6
	if strings.Count(text, "/")+strings.Count(text, "／") < fewestSlashes {
		return found, false
	}
	for _, found.separator = range separators {
		if found.cells = cellsOf(text, found.separator); len(found.cells) < 2 {
			continue
		}
		for found.column = range found.cells {
			if found.position, ok = r.onlyPosition(found.cells[found.column]); ok {
				return found, true
			}
		}
	}
	return found, false
}

// withRestOfCell adds the lines over which a quoted cell goes on, and counts them all.
func (r *reader) withRestOfCell(first string) (text string, lines int) {
	if !strings.Contains(first, `"`) || !quotedCell.MatchString(first) {
		return first, 1
	}
	text = first
	for lines = 1; strings.Count(text, `"`)%2 == 1; lines++ {
		next, ok := r.lines.Peek(lines - 1)
		if !ok || lines == mostRowLines || len(text)+len(next.Text) > longestRow {
			return first, 1
		}
		text += "\n" + next.Text
	}
	return text, lines
}

// cellsOf returns nil unless the text is one well-formed row.
func cellsOf(text string, separator rune) []string {
	if !strings.ContainsRune(text, separator) {
		return nil
	}
	parser := csv.NewReader(strings.NewReader(text))
	parser.Comma, parser.TrimLeadingSpace = separator, separator != '\t'
	rows, err := parser.ReadAll()
	if err != nil || len(rows) != 1 {
		return nil
	}
	for i, cell := range rows[0] {
		rows[0][i] = halfwidth.Trim(cell)
	}
	return rows[0]
}

func (r *reader) onlyPosition(cell string) (Field, bool) {
	if cell == "" || strings.ContainsAny(cell, separators+"\n") {
		return Field{}, false
	}
	field, rest, ok := r.fieldAt(cell)
	return field, ok && field.Kind == Position && field.Title == "" && rest == "" && strings.ContainsAny(cell, "/／")
}

// namesFor returns the names of a row's columns, or nil if no header fits it.
func (t *table) namesFor(found row) []string {
	header := cellsOf(t.above, found.separator)
	if len(header) >= len(found.cells) && positionColumn.MatchString(header[found.column]) {
		t.names = header
	} else if found.separator != t.last.separator || found.column != t.last.column {
		t.names = nil
	}
	t.above, t.last = "", found
	if len(t.names) < len(found.cells) {
		return nil
	}
	return t.names
}

// rowParts are a row's cells, by what they mean.
type rowParts struct {
	title         string
	tags          []Field
	remarks, play []string
}

// sort goes by a column's name, and otherwise by what its cell holds. It fails for a line
// that is better read as running text, such as moves with commas between them.
func (found row) sort(names []string) (parts rowParts, ok bool) {
	hasAnswerColumn := slices.ContainsFunc(names, answerColumn.MatchString)
	for i, cell := range found.cells {
		if i == found.column || cell == "" {
			continue
		}
		name := ""
		if names != nil {
			name = names[i]
		}
		tag, isTag := draft.TagName(name)
		moves := answerLabel.ReplaceAllString(cell, "")
		switch isAnswer := answerColumn.MatchString(name); {
		case isAnswer && parts.play == nil && startsWithPlayedMove(moves), !hasAnswerColumn && isOnlyMoves(moves):
			parts.play = append(parts.play, moves)
		case isAnswer:
			parts.remarks = append(parts.remarks, name+": "+cell) // the label keeps it from a pupil
		case tag == "Title", titleColumn.MatchString(name):
			parts.title = cell
		case isTag && tag != "FEN" && tag != "Annotator":
			parts.tags = append(parts.tags, Field{Name: tag, Value: cell})
		case i == found.column+1 && sideToMove.MatchString(cell):
			return parts, false
		case names == nil && i > found.column && isRunningText(cell, parts):
			return parts, false
		case isNumber(cell): // such as a rating
		case parts.title == "" && (i < found.column || names == nil && parts.play == nil):
			parts.title = cell
		default:
			parts.remarks = append(parts.remarks, cell)
		}
	}
	if parts.title == "" && found.column > 0 && isNumber(found.cells[0]) {
		parts.title = found.cells[0]
	}
	return parts, names != nil || parts.play != nil || found.lines > 1
}

// isRunningText reports whether a cell that is not only moves may still belong to the play.
func isRunningText(cell string, before rowParts) bool {
	_, isResult := draft.ParseResult(cell)
	if isResult || strings.ContainsAny(cell, "{}") {
		return true
	}
	return len(cell) > longestGrade && (startsWithPlayedMove(cell) || before.play == nil && quotesMove(cell))
}

func isNumber(cell string) bool {
	_, rest := digits(cell)
	return rest == ""
}

// isOnlyMoves reports whether a cell is a line of play.
func isOnlyMoves(text string) bool {
	lexer := newLexer(draft.OneLine(text), false)
	for found := lexer.next(); found.kind != endOfLine; found = lexer.next() {
		if found.kind == word || found.kind == openComment {
			return false
		}
	}
	return len(text) > longestGrade && startsWithPlayedMove(text)
}
