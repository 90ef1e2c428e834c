package tournamentapi

import (
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
)

// Widths on paper, in millimetres. A table that is wider than a page on its side is
// printed in parts.
const (
	uprightRoom  = 105 // beside the names, points and places
	sidewaysRoom = 180

	tieBreakWidth    = 9
	roundWidth       = 12
	meetingWidth     = 6
	twoMeetingsWidth = 9
)

type crosstableSheet struct {
	sheet
	Lines    []standingLine
	Parts    []crosstablePart // none where there are no rounds
	Grid     bool             // the columns are opponents, not rounds
	Sideways bool
}

// crosstablePart is a stretch of the columns.
type crosstablePart struct {
	From, To int // as for a slice of a line's cells
	Headings []int
}

// Width returns how many columns the table has with a part, its names and its totals.
func (t crosstableSheet) Width(part crosstablePart) int {
	const others = 4 // the line, the name, the points and the place
	return len(part.Headings) + len(t.Event.TieBreaks) + others
}

// standingLine is one entrant's totals, for a sheet or a spreadsheet.
type standingLine struct {
	*tournament.Standing
	Line                       int // from 1
	Games, Wins, Draws, Losses int // with forfeits
	Cells                      [][]crosstableScore
}

type crosstableScore struct {
	Opponent int // their line, or 0
	Side     string
	Outcome  crosstable.Outcome
	Points   float64
}

func standingLines(event *tournament.Snapshot) []standingLine {
	lines := make([]standingLine, len(event.Standings()))
	for i, standing := range event.Standings() {
		line := standingLine{
			Standing: standing,
			Line:     i + 1,
			Wins:     standing.Count(crosstable.Win, crosstable.ForfeitWin),
			Draws:    standing.Count(crosstable.Draw),
			Losses:   standing.Count(crosstable.Loss, crosstable.ForfeitLoss),
		}
		line.Games = line.Wins + line.Draws + line.Losses
		lines[i] = line
	}
	return lines
}

func newCrosstableSheet(event *tournament.Snapshot, head sheet) crosstableSheet {
	head.Round = event.StartedRounds()
	table := crosstableSheet{sheet: head, Lines: standingLines(event), Grid: event.Format == tournament.RoundRobin}
	if !event.Format.InRounds() {
		return table
	}
	columns, width := crosstableColumns(event)
	table.fillCells(columns)
	tieBreaks := len(event.TieBreaks) * tieBreakWidth
	table.Sideways = columns*width+tieBreaks > uprightRoom
	table.Parts = splitColumns(columns, (sidewaysRoom-tieBreaks)/width)
	return table
}

func crosstableColumns(event *tournament.Snapshot) (count, width int) {
	switch {
	case event.Format == tournament.RoundRobin && event.Double:
		return len(event.Standings()), twoMeetingsWidth
	case event.Format == tournament.RoundRobin:
		return len(event.Standings()), meetingWidth
	case event.Status == tournament.Finished:
		return event.StartedRounds(), roundWidth
	default:
		return event.Rounds, roundWidth // the coming rounds can be filled in by hand
	}
}

func (t *crosstableSheet) fillCells(columns int) {
	lineOf := map[*tournament.Entrant]int{}
	for _, line := range t.Lines {
		lineOf[line.Entrant] = line.Line
	}
	for i, line := range t.Lines {
		cells := make([][]crosstableScore, columns)
		for _, score := range line.Scores {
			column := score.Round
			if t.Grid {
				column = lineOf[score.Opponent]
			}
			if column >= 1 && column <= columns {
				cell := crosstableScore{Opponent: lineOf[score.Opponent], Side: score.Side.String(), Outcome: score.Outcome, Points: score.Points}
				cells[column-1] = append(cells[column-1], cell)
			}
		}
		t.Lines[i].Cells = cells
	}
}

// splitColumns makes as few parts as it can, of about the same width.
func splitColumns(columns, most int) []crosstablePart {
	parts := make([]crosstablePart, max(1, (columns+most-1)/most))
	for i := range parts {
		part := &parts[i]
		part.From, part.To = i*columns/len(parts), (i+1)*columns/len(parts)
		for column := part.From; column < part.To; column++ {
			part.Headings = append(part.Headings, column+1)
		}
	}
	return parts
}
