package trf

import (
	"bufio"
	"bytes"
	"io"
	"regexp"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/internal/text/charset"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
)

// reader gathers a file's lines, which may come in any order.
type reader struct {
	file    File
	players []*playerLine
	// later holds the lines that name players, until all of those are known.
	later []line

	points     map[crosstable.Outcome]float64 // as stated
	sideStated bool
	byLineAt   *field // where the file asks to rank the players by their lines

	starting map[int]int    // the table's number for each of the file's
	codes    map[string]int // the last line with each code
}

// Read reads a file. A fault in it has a code from package fault, and is an
// [*Error] unless it is about the whole file.
//
// Whoever has a blank in a round that has games was absent from it. The columns of
// points and ranks are not trusted, since both follow from the results.
func Read(source io.Reader) (*File, error) {
	file, _, err := ReadWithPlaces(source)
	return file, err
}

// ReadWithPlaces is Read for a caller that has further checks to make.
func ReadWithPlaces(source io.Reader) (*File, Places, error) {
	r := &reader{points: map[crosstable.Outcome]float64{}, starting: map[int]int{}, codes: map[string]int{}}
	if err := r.read(source); err != nil {
		return nil, Places{}, err
	}
	return &r.file, Places{players: r.players, codes: r.codes}, nil
}

func (r *reader) read(source io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(source, MaxBytes+1))
	if err != nil {
		return err
	}
	if len(data) > MaxBytes {
		return fault.TRFLarge.Errorf("the file is larger than %d MiB", MaxBytes>>20)
	}

	r.file.OpenEnded = true
	lines := charset.NewLines(bufio.NewReader(bytes.NewReader(data)), "", maxLineBytes)
	for next, ok := lines.Next(); ok; next, ok = lines.Next() {
		text := halfwidth.Trim(next.Text)
		if len(text) < codeWidth {
			continue
		}
		if err := r.readLine(line{next.Number, []rune(text)}); err != nil {
			return err
		}
	}
	if err := lines.Err(); err != nil {
		return err
	}
	return r.assemble()
}

func (l line) code() field {
	code := l.field(span{1, codeWidth})
	code.text = strings.ToUpper(code.text)
	return code
}

var (
	startsWithCode = regexp.MustCompile(`^[0-9A-Z#]{3} `)
	roundRobinType = regexp.MustCompile(`(?i)robin|berger`)
)

func (r *reader) readLine(l line) (err error) {
	f := &r.file
	code := l.code()
	if startsWithCode.MatchString(code.text + " ") {
		r.codes[code.text] = l.number
	}
	switch code.text {
	case "001":
		return r.addPlayer(l)
	case "012":
		f.Name = l.rest()
	case "022":
		f.City = l.rest()
	case "042":
		f.Start = r.readDate(l)
	case "052":
		f.End = r.readDate(l)
	case "062": // the number of players, which their lines show
	case "092", "192":
		f.Table.RoundRobin = f.Table.RoundRobin || roundRobinType.MatchString(l.rest())
	case "102":
		f.Arbiter = l.rest()
	case "122":
		f.Clock = l.rest()
	case "142", "XXR":
		f.Table.Rounds, err = l.word(l.words(), 0).integerOrBlank(MaxRounds)
		f.OpenEnded = f.Table.Rounds == 0
	case "152", "XXC":
		return r.readSettings(l)
	case "162", "XXS":
		return r.readPoints(l)
	case "BBW", "BBD", "BBL", "BBU", "BBZ", "BBF":
		return r.setPoints(code, l.word(l.words(), 0))
	case "XXA":
		return checkUnaccelerated(l)
	case "250":
		return code.unsupported("accelerated pairings")
	case "299":
		return code.unsupported("points awarded by hand")
	case "240", "XXZ", "260", "XXP":
		r.later = append(r.later, l)
	default:
		r.keep(l)
	}
	return err
}

func (r *reader) addPlayer(l line) error {
	if len(r.players) == MaxPlayers {
		return l.code().fail(fault.TRFPlayers.Errorf("there are more than %d players", MaxPlayers))
	}
	p, err := readPlayer(l)
	if text := string(l.text); err != nil && !norm.NFC.IsNormalString(text) {
		// The accents were split from their letters after the columns had been lined up.
		p, err = readPlayer(line{l.number, []rune(norm.NFC.String(text))})
	}
	if err != nil {
		return err
	}
	r.players = append(r.players, p)
	return nil
}

// keep saves a line that we do not understand, unless it is no part of the format.
func (r *reader) keep(l line) {
	if text := plain(string(l.text)); startsWithCode.MatchString(text) {
		r.file.Other = append(r.file.Other, text)
	}
}

// readDate keeps a date as text if it cannot be sure of it, as with 01/02/2026.
func (r *reader) readDate(l line) time.Time {
	layouts := []string{"2006/1/2", "2006-1-2", "2006.1.2", "2.1.2006", "2006年1月2日", "Jan 2, 2006", "2 January 2006"}
	for _, layout := range layouts {
		if date, err := time.Parse(layout, l.rest()); err == nil {
			return date
		}
	}
	r.keep(l)
	return time.Time{}
}
