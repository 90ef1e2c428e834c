package crosstable

import (
	"cmp"
	"slices"
)

// Standing is one line of the standings.
type Standing struct {
	Number    int
	Rank      int // from 1, or 0 for a player who has left a round robin's standings
	Points    float64
	TieBreaks []float64 // in the order asked for
}

// Standings ranks the players, best first, by their points and then by the given
// tie-breaks. Players who are equal in all of them share a rank, and are listed by
// starting number. Only rounds that have been paired count.
func (t *Table) Standings(order []TieBreak) []Standing {
	return rank(t, order, 0).standings
}

// Explain shows how a player's tie-breaks in the standings came about. It returns
// nil for a number that is not in the table.
func (t *Table) Explain(number int, order []TieBreak) []Working {
	if number < 1 || number > len(t.Players) {
		return nil
	}
	return rank(t, order, number).workings
}

// ranking works out the standings, and keeps the working of one player.
type ranking struct {
	*scores
	standings []Standing
	explained int // a starting number, or 0
	workings  []Working
}

// A tie is a stretch of the standings that nothing has separated yet.
type tie = []Standing

func rank(t *Table, order []TieBreak, explained int) *ranking {
	r := &ranking{scores: newScores(t), explained: explained, workings: make([]Working, len(order))}
	var gone []Standing
	for number := 1; number <= len(t.Players); number++ {
		line := Standing{Number: number, Points: r.points[number], TieBreaks: make([]float64, len(order))}
		if r.left[number] {
			gone = append(gone, line)
		} else {
			r.standings = append(r.standings, line)
		}
	}

	ties := split(r.standings, func(line Standing) float64 { return line.Points })
	for column, tieBreak := range order {
		r.workings[column].TieBreak = tieBreak
		var next []tie
		for _, tied := range ties {
			if tieBreak == DirectEncounter {
				next = append(next, r.byEncounter(tied, column, false)...)
			} else {
				next = append(next, r.byFigure(tied, column)...)
			}
		}
		ties = next
	}

	place := 1
	for _, tied := range ties {
		for i := range tied {
			tied[i].Rank = place
		}
		place += len(tied)
	}
	r.standings = append(r.standings, gone...)
	return r
}

// byFigure separates a tie by a tie-break that each player has for themselves.
func (r *ranking) byFigure(tied tie, column int) []tie {
	var parts []Part
	for _, line := range tied {
		parts = r.appendParts(parts[:0], line.Number, r.workings[column].TieBreak)
		r.record(line, column, parts)
	}
	return split(tied, func(line Standing) float64 { return line.TieBreaks[column] })
}

// record adds parts to a player's figure.
func (r *ranking) record(line Standing, column int, parts []Part) {
	line.TieBreaks[column] += total(parts)
	if line.Number == r.explained {
		working := &r.workings[column]
		working.Total = line.TieBreaks[column]
		working.Parts = append(working.Parts, parts...)
	}
}

// split sorts a tie in place, highest figure first, and cuts it where that changes.
func split(tied tie, figure func(Standing) float64) []tie {
	slices.SortFunc(tied, func(a, b Standing) int {
		return cmp.Or(cmp.Compare(figure(b), figure(a)), cmp.Compare(a.Number, b.Number))
	})
	var ties []tie
	start := 0
	for end := 1; end <= len(tied); end++ {
		if end == len(tied) || figure(tied[end]) != figure(tied[start]) {
			ties = append(ties, tied[start:end])
			start = end
		}
	}
	return ties
}
