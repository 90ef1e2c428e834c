package trf

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

var (
	resultCodes = map[crosstable.Outcome]string{
		crosstable.Win: "1", crosstable.Draw: "=", crosstable.Loss: "0",
		crosstable.ForfeitWin: "+", crosstable.ForfeitLoss: "-",
		crosstable.PairingBye: "U", crosstable.FullBye: "F", crosstable.HalfBye: "H", crosstable.Absent: "Z",
	}
	unratedCodes = map[crosstable.Outcome]string{crosstable.Win: "W", crosstable.Draw: "D", crosstable.Loss: "L"}
)

// Write writes a file in UTF-8, with lines that end in CR LF. The format cuts a
// player's name to 33 characters.
func Write(destination io.Writer, f *File) error {
	w := bufio.NewWriter(destination)
	put := func(code, text string) {
		if text = halfwidth.Trim(plain(text)); text != "" {
			fmt.Fprintf(w, "%s %s\r\n", code, text)
		}
	}

	t := &f.Table
	put("012", f.Name)
	put("022", f.City)
	put("042", dateText(f.Start))
	put("052", dateText(f.End))
	put("062", strconv.Itoa(len(t.Players)))
	if t.RoundRobin {
		put("092", "Individual: Round-Robin")
	} else {
		put("092", "FIDE_DUTCH_2025") // as programs call the edition that came into force in 2026
	}
	put("102", f.Arbiter)
	put("122", f.Clock)
	if !f.OpenEnded && t.Rounds > 0 {
		put("142", strconv.Itoa(t.Rounds))
	}
	put("152", strings.ToUpper(sideCode(t.FirstSide)))
	fmt.Fprintf(w, "162  W%4.1f    D%4.1f    L%4.1f    P%4.1f\r\n", t.Points.Win, t.Points.Draw, t.Points.Loss, t.Points.Bye)

	complete := f.withAbsences()
	ranks := make([]int, len(t.Players))
	for place, standing := range t.Standings(f.TieBreaks) {
		ranks[standing.Number-1] = place + 1
	}
	paired := t.PairedRounds()
	for i, rank := range ranks {
		fmt.Fprintf(w, "%s\r\n", complete.playerText(i+1, rank, paired))
	}
	for _, pair := range t.Avoid {
		put("XXP", fmt.Sprintf("%d %d", f.Number(pair[0]), f.Number(pair[1])))
	}
	for _, other := range f.Other {
		fmt.Fprintf(w, "%s\r\n", plain(other))
	}
	return w.Flush()
}

// withAbsences returns a copy in which nobody has a blank in a round with games,
// since not every program takes that for an absence.
func (f *File) withAbsences() *File {
	complete := *f
	complete.Table.Players = slices.Clone(f.Table.Players)
	for i, player := range f.Table.Players {
		complete.Table.Players[i].Rounds = slices.Clone(player.Rounds)
	}
	markAbsences(&complete.Table)
	return &complete
}

func dateText(date time.Time) string {
	if date.IsZero() {
		return ""
	}
	return date.Format("2006/01/02")
}

func sideCode(side xiangqi.Color) string {
	if side == xiangqi.Red {
		return "w"
	}
	return "b"
}

// columns is a line that is being filled in.
type columns []rune

func (c columns) left(s span, text string) {
	copy(c[s.first-1:s.last], []rune(plain(text)))
}

func (c columns) right(s span, text string) { c.left(s, fmt.Sprintf("%*s", s.width(), text)) }

func (f *File) playerText(number, rank, paired int) string {
	player, details := &f.Table.Players[number-1], f.details(number)
	rounds := max(paired, len(player.Rounds))
	c := columns(strings.Repeat(" ", rankColumns.last+rounds*roundWidth))

	c.left(span{1, codeWidth}, "001")
	c.right(numberColumns, strconv.Itoa(f.Number(number)))
	c.left(sexColumns, details.Sex)
	c.right(titleColumns, details.Title)
	c.left(nameColumns, player.Name)
	if player.Rating > 0 {
		c.right(ratingColumns, strconv.Itoa(min(player.Rating, maxNumber)))
	}
	c.left(federationColumns, details.Federation)
	c.right(idColumns, details.ID)
	c.left(bornColumns, details.Born)
	c.right(pointsColumns, pointsText(score(player, f.Table.Points, paired)))
	c.right(rankColumns, strconv.Itoa(rank))

	for round := 1; round <= rounds; round++ {
		entry := player.Entry(round)
		if entry.Outcome == "" {
			continue
		}
		opponent, side, result := "0000", "-", resultCodes[entry.Outcome]
		if entry.Opponent != 0 {
			opponent, side = strconv.Itoa(f.Number(entry.Opponent)), sideCode(entry.Side)
		}
		if entry.Outcome.Played() && slices.Contains(details.Unrated, round) {
			result = unratedCodes[entry.Outcome]
		}
		offset := (round - 1) * roundWidth
		c.right(opponentColumns.moved(offset), opponent)
		c.left(sideColumns.moved(offset), side)
		c.left(resultColumns.moved(offset), result)
	}
	return strings.TrimRight(string(c), " ")
}

// pointsText leaves out the half point of a total too large for its four columns.
func pointsText(points float64) string {
	if points >= 100 {
		return strconv.Itoa(int(points))
	}
	return fmt.Sprintf("%.1f", points)
}
