package namelist

import (
	"slices"
	"strings"
	"unicode"
)

// The words that head a column, in the site's languages.
var (
	nameHeadings = []string{
		"name", "names", "full name", "player", "players", "player name", "student", "students", "student name",
		"pupil", "pupils", "member", "members", "entrant", "entrants", "participant", "participants",
		"姓名", "名字", "名单", "名單", "棋手", "选手", "選手", "学生", "學生", "学生姓名", "學生姓名", "选手姓名", "選手姓名",
		"名前", "氏名", "選手名", "参加者", "nimi", "nimed", "mängija", "õpilane", "osaleja",
		"họ tên", "họ và tên", "kỳ thủ", "học sinh",
	}
	givenHeadings  = []string{"first name", "firstname", "given name", "forename", "名", "eesnimi", "tên"}
	familyHeadings = []string{
		"last name", "lastname", "family name", "surname", "姓", "perekonnanimi", "perenimi", "họ", "họ đệm", "họ và tên đệm",
	}
	ratingHeadings = []string{
		"rating", "rtg", "elo", "等级分", "等級分", "レーティング", "レート", "reiting", "hệ số", "hệ số elo", "điểm elo",
	}
)

// maxTitleRows is how many rows may stand above the heading of a table.
const maxTitleRows = 5

// heading says what the columns of a table hold.
type heading struct {
	width  int
	name   []int // the columns that make up a name, in the table's order
	rating int   // or -1
}

// takeHeading returns the heading, if there is one, and the rows beneath it.
func takeHeading(rows []row) (*heading, []row) {
	for i, row := range rows[:min(len(rows), maxTitleRows+1)] {
		// Above a lone word, more than one row is likelier to be names than a title.
		if found := parseHeading(row.cells); found != nil && (found.width > 1 || i <= 1) {
			return found, rows[i+1:]
		}
	}
	return nil, rows
}

func parseHeading(cells []string) *heading {
	column := func(words []string) int {
		return slices.IndexFunc(cells, func(cell string) bool {
			return slices.Contains(words, strings.ToLower(strings.Trim(strings.ReplaceAll(cell, "_", " "), ":：* ")))
		})
	}
	found := &heading{width: len(cells), rating: column(ratingHeadings)}
	whole, given, family := column(nameHeadings), column(givenHeadings), column(familyHeadings)
	if given < 0 {
		given = whole
	}
	switch {
	case given >= 0 && family >= 0:
		found.name = []int{min(given, family), max(given, family)}
	case whole >= 0:
		found.name = []int{whole}
	case given >= 0:
		found.name = []int{given}
	default:
		return nil
	}
	return found
}

func (h *heading) read(row row) ([]Entry, error) {
	if parseHeading(row.cells) != nil {
		return nil, nil // repeated, as at the top of a second page
	}
	cell := func(column int) string {
		if column < 0 || column >= len(row.cells) {
			return ""
		}
		return row.cells[column]
	}
	if len(row.cells) > h.width && strings.Join(row.cells[h.width:], "") != "" {
		return nil, refuse(Ambiguous, row.line, row.String(), 0)
	}
	entry := Entry{Line: row.line}
	for _, column := range h.name {
		entry.Name = joinName(entry.Name, cell(column))
	}
	rating := cell(h.rating)
	if entry.Name == "" {
		if rating == "" && !hasLetter(row.String()) {
			return nil, nil // numbered, and never filled in
		}
		return nil, refuse(NoName, row.line, row.String(), 0)
	}
	// A word or a dash stands for no rating.
	if strings.ContainsFunc(rating, unicode.IsDigit) {
		var isNumber bool
		if entry.Rating, isNumber = parseNumber(rating); !isNumber || entry.Rating > maxRating {
			return nil, refuse(BadRating, row.line, rating, maxRating)
		}
	}
	return []Entry{entry}, nil
}

// joinName puts a space between the parts of a name, unless it is all in Chinese characters.
func joinName(first, second string) string {
	if !strings.ContainsFunc(first+second, func(r rune) bool { return !unicode.Is(unicode.Han, r) }) {
		return first + second
	}
	return strings.TrimSpace(first + " " + second)
}
