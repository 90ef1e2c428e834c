package trf

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// The columns of a player's line.
var (
	numberColumns     = span{5, 8}
	sexColumns        = span{10, 10}
	titleColumns      = span{11, 13}
	nameColumns       = span{15, 47}
	ratingColumns     = span{49, 52}
	federationColumns = span{54, 56}
	idColumns         = span{58, 68}
	bornColumns       = span{70, 79}
	pointsColumns     = span{81, 84}
	rankColumns       = span{86, 89}

	// Those of the first round.
	opponentColumns = span{92, 95}
	sideColumns     = span{97, 97}
	resultColumns   = span{99, 99}
)

const roundWidth = 10

// The result codes with an opponent, and without one. Older files mark a bye as
// they would a game.
var (
	gameResults = map[string]crosstable.Outcome{
		"1": crosstable.Win, "=": crosstable.Draw, "0": crosstable.Loss, "½": crosstable.Draw,
		"W": crosstable.Win, "D": crosstable.Draw, "L": crosstable.Loss,
		"+": crosstable.ForfeitWin, "-": crosstable.ForfeitLoss,
		"": crosstable.Pending, "*": crosstable.Pending, "?": crosstable.Pending,
	}
	byeResults = map[string]crosstable.Outcome{
		"U": crosstable.PairingBye, "F": crosstable.FullBye, "H": crosstable.HalfBye, "Z": crosstable.Absent,
		"+": crosstable.FullBye, "1": crosstable.FullBye, "=": crosstable.HalfBye, "½": crosstable.HalfBye,
		"-": crosstable.Absent, "0": crosstable.Absent, "": crosstable.Absent,
	}
)

// playerLine is a player as the file has them, with the file's numbers for opponents.
type playerLine struct {
	line
	shift int // how far the columns after the name stand from their places

	player  crosstable.Player
	details Details
	stated  float64      // the column of points
	noSide  map[int]bool // rounds with an opponent but no colour
}

func readPlayer(l line) (*playerLine, error) {
	p := &playerLine{line: l, shift: shiftAfterName(l), noSide: map[int]bool{}}
	err := p.checkBlank(numberColumns.first-1, numberColumns.last+1, nameColumns.first-1)
	if err != nil {
		return nil, err
	}
	for _, s := range []span{ratingColumns, federationColumns, pointsColumns, rankColumns} {
		if err := p.checkBlank(s.first - 1 + p.shift); err != nil {
			return nil, err
		}
	}

	p.player.Name = l.name(span{nameColumns.first, nameColumns.last + p.shift})
	p.details = Details{
		Sex: l.name(sexColumns), Title: l.name(titleColumns), Federation: l.name(federationColumns.moved(p.shift)),
		ID: l.name(idColumns.moved(p.shift)), Born: l.name(bornColumns.moved(p.shift)),
	}
	if p.details.Number, err = l.field(numberColumns).integer(1, maxNumber); err != nil {
		return nil, err
	}
	if p.player.Rating, err = l.field(ratingColumns.moved(p.shift)).integerOrBlank(maxNumber); err != nil {
		return nil, err
	}
	p.stated, _ = l.field(pointsColumns.moved(p.shift)).decimal() // only a hint: scores are added up afresh

	for round := 1; p.inRound(round, opponentColumns).first <= len(l.text); round++ {
		if round > MaxRounds {
			at := l.field(p.inRound(round, opponentColumns))
			return nil, at.fail(fault.TRFRounds.Errorf("there are more than %d rounds", MaxRounds))
		}
		entry, err := p.readRound(round)
		if err != nil {
			return nil, err
		}
		p.player.Rounds = append(p.player.Rounds, entry)
	}
	return p, nil
}

var pointsInPlace = regexp.MustCompile(`^ [ \d]\d[.,]\d ?$`)

// shiftAfterName finds how a name was padded. The format counts characters, but
// some programs count bytes, and a person lines up Chinese by its width on the
// screen. The decimal point of the player's points tells them apart.
func shiftAfterName(l line) int {
	bytes := func(text string) int { return len(text) }
	for _, measure := range []func(string) int{utf8.RuneCountInString, ansi.StringWidth, bytes} {
		characters, used := 0, 0
		for _, r := range l.raw(nameColumns) {
			if used < nameColumns.width() {
				characters++
				used += measure(string(r))
			}
		}
		shift := characters - nameColumns.width()
		if pointsInPlace.MatchString(l.raw(span{pointsColumns.first - 1, pointsColumns.last + 1}.moved(shift))) {
			return shift
		}
	}
	return 0
}

func (p *playerLine) inRound(round int, first span) span {
	return first.moved(p.shift + (round-1)*roundWidth)
}

// checkBlank catches fields that have slipped from their columns.
func (p *playerLine) checkBlank(columns ...int) error {
	for _, column := range columns {
		at := span{column, column}
		if f := p.field(at); f.text != "" || p.raw(at) == "\t" {
			return f.fail(fault.TRFColumns.Errorf(
				"%q stands where a space belongs; line up the fields in their columns with spaces", p.raw(at)))
		}
	}
	return nil
}

func (p *playerLine) readRound(round int) (entry crosstable.Entry, err error) {
	opponent := p.field(p.inRound(round, opponentColumns))
	side, result := p.field(p.inRound(round, sideColumns)), p.field(p.inRound(round, resultColumns))
	err = p.checkBlank(opponent.column-2, opponent.column-1, side.column-1, result.column-1, result.column+1, result.column+2)
	if err != nil || opponent.text+side.text+result.text == "" {
		return entry, err
	}
	if entry.Opponent, err = opponent.integerOrBlank(maxNumber); err != nil {
		return entry, err
	}

	code := strings.ToUpper(result.text)
	if entry.Opponent == 0 {
		if entry.Outcome = byeResults[code]; entry.Outcome == "" {
			return entry, result.unknown("U F H Z")
		}
		return entry, nil
	}
	if entry.Outcome = gameResults[code]; entry.Outcome == "" {
		return entry, result.unknown("1 = 0 + - W D L")
	}
	if code == "W" || code == "D" || code == "L" {
		p.details.Unrated = append(p.details.Unrated, round)
	}

	switch letter := strings.ToLower(side.text); {
	case letter == "w" || letter == "r":
		entry.Side = xiangqi.Red
	case letter == "b":
		entry.Side = xiangqi.Black
	case (letter == "-" || letter == "") && isForfeit(entry.Outcome):
		p.noSide[round] = true
	default:
		return entry, side.unknown("w b")
	}
	return entry, nil
}

func isForfeit(outcome crosstable.Outcome) bool {
	return outcome == crosstable.ForfeitWin || outcome == crosstable.ForfeitLoss
}
