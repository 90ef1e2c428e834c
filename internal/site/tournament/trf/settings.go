package trf

import (
	"slices"
	"strings"
	"unicode"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// readSettings reads the first player's colour in the first round.
func (r *reader) readSettings(l line) error {
	for _, word := range l.words() {
		switch strings.ToUpper(word.text) {
		case "W", "WHITE1", "R":
			r.file.Table.FirstSide, r.sideStated = xiangqi.Red, true
		case "B", "BLACK1":
			r.file.Table.FirstSide, r.sideStated = xiangqi.Black, true
		case "RANK":
			r.byLineAt = &word
		default:
			return word.unknown("W B white1 black1")
		}
	}
	return nil
}

// pointNames has each outcome's name in a line 162, in bbpPairings' lines and in
// JaVaFo's line XXS. A line 162 has X for a game without a result.
var pointNames = map[string]crosstable.Outcome{
	"W": crosstable.Win, "BBW": crosstable.Win, "WW": crosstable.Win, "BW": crosstable.Win,
	"D": crosstable.Draw, "BBD": crosstable.Draw, "WD": crosstable.Draw, "BD": crosstable.Draw,
	"L": crosstable.Loss, "BBL": crosstable.Loss, "WL": crosstable.Loss, "BL": crosstable.Loss,
	"P": crosstable.PairingBye, "BBU": crosstable.PairingBye, "PAB": crosstable.PairingBye,
	"A": crosstable.Absent, "Z": crosstable.Absent, "BBZ": crosstable.Absent, "ZPB": crosstable.Absent,
	"BBF": crosstable.ForfeitLoss, "FL": crosstable.ForfeitLoss,
	"FW": crosstable.Win, "FPB": crosstable.Win, "HPB": crosstable.Draw,
	"X": crosstable.Pending,
}

func (r *reader) readPoints(l line) error {
	var words []field
	for _, word := range l.words() {
		// Ten points or more fill their columns, as in W10.0.
		if digit := strings.IndexAny(word.text, "0123456789"); digit == 1 && unicode.IsLetter(rune(word.text[0])) {
			words = append(words, field{word.line, word.column, word.text[:1]})
			word = field{word.line, word.column + 1, word.text[1:]}
		}
		words = append(words, word)
	}
	for i := 0; i < len(words); i += 2 {
		if err := r.setPoints(words[i], l.word(words, i+1)); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) setPoints(name, value field) error {
	outcome, known := pointNames[strings.ToUpper(name.text)]
	if !known {
		return name.unknown("W D L A P")
	}
	points, err := value.points()
	if err != nil {
		return err
	}
	if earlier, stated := r.points[outcome]; stated && earlier != points {
		return value.unsupported("two different scores for one result")
	}
	if points != 0 && (outcome == crosstable.Absent || outcome == crosstable.ForfeitLoss) {
		return value.unsupported("points for an absence or a forfeit")
	}
	r.points[outcome] = points
	return nil
}

// pointSystem returns the points that the file states. If it states none, they are
// 1-½-0, unless the players' totals add up only under another usual system.
func (r *reader) pointSystem() crosstable.Points {
	points := crosstable.Points{Win: 1, Draw: 0.5, Bye: 1}
	if len(r.points) == 0 {
		usual := []crosstable.Points{points, crosstable.XiangqiPoints(), {Win: 3, Draw: 1, Bye: 3}}
		return usual[max(0, slices.IndexFunc(usual, r.totalsFit))]
	}

	if win, stated := r.points[crosstable.Win]; stated {
		points.Win, points.Bye = win, win
	}
	if draw, stated := r.points[crosstable.Draw]; stated {
		points.Draw = draw
	}
	if bye, stated := r.points[crosstable.PairingBye]; stated {
		points.Bye = bye
	}
	points.Loss = r.points[crosstable.Loss]
	return points
}

func (r *reader) totalsFit(points crosstable.Points) bool {
	paired := r.file.Table.PairedRounds()
	for _, p := range r.players {
		// Programs differ on whether a bye in a coming round counts yet.
		if p.stated != score(&p.player, points, paired) && p.stated != score(&p.player, points, paired+1) {
			return false
		}
	}
	return true
}

func score(player *crosstable.Player, points crosstable.Points, rounds int) float64 {
	sum := 0.0
	for round := 1; round <= rounds; round++ {
		sum += points.For(player.Entry(round).Outcome)
	}
	return sum
}

// firstSide works out the first player's colour from the first round. Colours
// alternate down the list of those who took part in it.
func firstSide(t *crosstable.Table) xiangqi.Color {
	var alternation xiangqi.Color
	for _, player := range t.Players {
		entry := player.Entry(1)
		if entry.Opponent != 0 {
			return entry.Side ^ alternation
		}
		if entry.Paired() {
			alternation = alternation.Other()
		}
	}
	return xiangqi.Red
}

// checkUnaccelerated accepts a player's line of virtual points if all are zero.
func checkUnaccelerated(l line) error {
	for i, word := range l.words() {
		if points, _ := word.decimal(); i > 0 && points != 0 {
			return l.code().unsupported("accelerated pairings")
		}
	}
	return nil
}
