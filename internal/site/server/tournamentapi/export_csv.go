package tournamentapi

import (
	"cmp"
	"encoding/csv"
	"io"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

// byteOrderMark tells Excel that a file is in UTF-8.
const byteOrderMark = "\uFEFF"

// notText matches what a spreadsheet may take for a formula, a number, a date or a
// truth value, in one of the site's languages.
var notText = regexp.MustCompile(`(?i)` + strings.Join([]string{
	`^\PL`,
	`^(true|false|tõene|väär)$`,
	`^(jan|jaan|feb|veebr|mar|märts|apr|may|mai|jun|juun|jul|juul|aug|sep|oct|okt|nov|dec|dets|tháng|thg)\pL*[ .,/-]*\d`,
	`\d ?[-./:年月]`,
	`^[〇一二三四五六七八九十]+[年月时時]([〇一二三四五六七八九十]+[月日分])+$`,
	`^(eur|usd|rmb|cny|nt\$|hk\$|us\$) ?\d`,
}, "|"))

// innerFormula matches where a spreadsheet that expects the other separator would start a formula.
var innerFormula = regexp.MustCompile(`([,;][ "]*)([-+=@])`)

// asText puts an apostrophe before a name that a spreadsheet would not leave as it is.
func asText(name string) string {
	name = innerFormula.ReplaceAllString(name, "$1'$2")
	if notText.MatchString(norm.NFKC.String(name)) {
		return "'" + name
	}
	return name
}

// spreadsheet writes standings for the spreadsheet of somebody who reads a language.
type spreadsheet struct {
	event        *tournament.Snapshot
	text         *i18n.Language
	decimalComma bool
}

// writeSpreadsheet writes the standings, with each round's opponent, side and result.
// Results are words, because 1-0 would become a date.
func writeSpreadsheet(w io.Writer, event *tournament.Snapshot, text *i18n.Language) error {
	if _, err := io.WriteString(w, byteOrderMark); err != nil {
		return err
	}
	s := spreadsheet{event: event, text: text, decimalComma: strings.Contains(text.Number(0.5), ",")}
	writer := csv.NewWriter(w)
	writer.UseCRLF = true
	if s.decimalComma {
		writer.Comma = ';' // where 3.5 would be the third of May
	}
	rows := [][]string{s.headings()}
	for _, line := range standingLines(event) {
		rows = append(rows, s.row(line))
	}
	return writer.WriteAll(rows)
}

func (s spreadsheet) headings() []string {
	t := s.text.T
	row := []string{
		t("events.column.rank"), t("events.column.number"), t("events.column.name"), t("events.column.rating"),
		t("events.column.points"), t("events.column.games"), t("wall.column.wins"), t("wall.column.draws"), t("wall.column.losses"),
	}
	switch s.event.Format {
	case tournament.Arena:
		return append(row, t("events.column.performance"))
	case tournament.Ladder:
		return append(row, t("events.column.step"))
	}
	for i, tieBreak := range s.event.TieBreaks {
		row = append(row, t("wall.export.tie_break", "Number", i+1, "Name", t("events.tie_break."+string(tieBreak))))
	}
	for round := 1; round <= s.event.StartedRounds(); round++ {
		row = append(row, t("wall.export.opponent", "Round", round), t("wall.export.side", "Round", round), t("wall.export.result", "Round", round))
	}
	return row
}

func (s spreadsheet) row(line standingLine) []string {
	entrant := line.Entrant
	row := []string{
		unlessZero(line.Rank), strconv.Itoa(entrant.Number), asText(cmp.Or(entrant.Name, s.text.T("events.nameless"))),
		unlessZero(entrant.Rating), s.number(line.Points),
		strconv.Itoa(line.Games), strconv.Itoa(line.Wins), strconv.Itoa(line.Draws), strconv.Itoa(line.Losses),
	}
	switch s.event.Format {
	case tournament.Arena:
		return append(row, unlessZero(line.Performance))
	case tournament.Ladder:
		return append(row, strconv.Itoa(line.Step))
	}
	row = append(row, viewAll(line.TieBreaks, s.number)...)
	for _, score := range line.Scores {
		var opponent, side string
		if score.Opponent != nil {
			opponent, side = strconv.Itoa(score.Opponent.Number), s.text.Side(score.Side)
		}
		row = append(row, opponent, side, s.text.T("events.outcome."+string(score.Outcome)))
	}
	return row
}

func (s spreadsheet) number(value float64) string {
	written := strconv.FormatFloat(value, 'f', -1, 64)
	if s.decimalComma {
		return strings.Replace(written, ".", ",", 1)
	}
	return written
}

func unlessZero(value int) string {
	if value == 0 {
		return ""
	}
	return strconv.Itoa(value)
}
