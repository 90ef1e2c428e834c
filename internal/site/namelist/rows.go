package namelist

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// row is a line with something on it, cut into trimmed cells.
type row struct {
	line   int
	cells  []string
	spaced bool // has a space after a comma, as people type and spreadsheets do not
}

func (r row) String() string { return strings.Trim(strings.Join(r.cells, ", "), ", ") }

var plainForms = strings.NewReplacer(
	"\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n",
	"，", ",", "；", ";", "\ufeff", "", "\u200b", "",
)

func readRows(text string) (rows []row, separator rune) {
	text = norm.NFC.String(plainForms.Replace(text))
	separator = ','
	switch {
	case strings.Contains(text, "\t"):
		separator = '\t'
	case linesWith(text, ";") >= max(1, linesWith(text, ",")):
		separator = ';'
	}
	lines := strings.Split(text, "\n")
	rows, err := readCSV(text, separator)
	if err != nil {
		// A stray quotation mark, as round a nickname, should affect only its own line.
		rows = nil
		for i, line := range lines {
			cells := strings.Split(line, string(separator))
			if quoted, _ := readCSV(line, separator); len(quoted) == 1 {
				cells = quoted[0].cells
			}
			rows = append(rows, row{line: i + 1, cells: cells})
		}
	}
	for i, row := range rows {
		rows[i].spaced = strings.Contains(lines[row.line-1], ", ")
		for j, cell := range row.cells {
			row.cells[j] = strings.Join(strings.FieldsFunc(cell, isBlank), " ")
		}
	}
	rows = slices.DeleteFunc(rows, isRemark)
	dropCounting(rows)
	return rows[countTitleRows(rows, separator):], separator
}

// isRemark reports whether a row is blank, or is what a message puts round a list.
func isRemark(r row) bool {
	text := r.String()
	if len(r.cells) > 1 {
		return text == ""
	}
	return text == "" || strings.HasPrefix(text, "```") || strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：") ||
		strings.HasPrefix(text, "#") && !marker.MatchString(text)
}

// countTitleRows finds the rows above a list that is numbered throughout, or above
// a gap and the rows of a spreadsheet.
func countTitleRows(rows []row, separator rune) int {
	isUnnumbered := func(r row) bool { return !marker.MatchString(r.cells[0]) }
	isOneCell := func(r row) bool { return len(r.cells) == 1 }
	for count := 1; count <= maxTitleRows && count+1 < len(rows); count++ {
		last, list := rows[count-1], rows[count:]
		if !isUnnumbered(last) || !isOneCell(last) {
			break
		}
		numbered := strings.HasPrefix(list[0].cells[0], "1") && !slices.ContainsFunc(list, isUnnumbered)
		table := separator == '\t' && list[0].line > last.line+1 && !slices.ContainsFunc(list, isOneCell)
		if numbered || table {
			return count
		}
	}
	return 0
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }

func linesWith(text, separator string) (count int) {
	for line := range strings.Lines(text) {
		if strings.Contains(line, separator) {
			count++
		}
	}
	return count
}

func readCSV(text string, separator rune) (rows []row, err error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separator, -1
	reader.TrimLeadingSpace = separator != '\t' // it would swallow empty cells
	for {
		cells, err := reader.Read()
		if err == io.EOF {
			return rows, nil
		}
		if err != nil {
			return nil, err
		}
		line, _ := reader.FieldPos(0)
		rows = append(rows, row{line: line, cells: cells})
	}
}

// dropCounting removes numbers that only a space parts from the names, if the rows
// count up from 1 to the end. Any other number may belong to its name.
func dropCounting(rows []row) {
	start := slices.IndexFunc(rows, func(r row) bool { return strings.HasPrefix(r.cells[0], "1 ") })
	if start < 0 || start == len(rows)-1 {
		return
	}
	for i, row := range rows[start:] {
		if !strings.HasPrefix(row.cells[0], strconv.Itoa(i+1)+" ") {
			return
		}
	}
	for _, row := range rows[start:] {
		_, row.cells[0], _ = strings.Cut(row.cells[0], " ")
	}
}
