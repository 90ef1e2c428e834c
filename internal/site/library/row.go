package library

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library/fold"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Limits on one game.
const (
	MaxPlies       = 5000
	MaxRecordBytes = 2 << 20 // of tags, comments and variations
)

// maxGatheredTags is the number of tags beyond which copies add no more.
const maxGatheredTags = 100

// Reasons why a game that could be read is not added.
var (
	ErrNoMoves  = errors.New("it has no moves")
	ErrTooLong  = fmt.Errorf("it has more than %d plies", MaxPlies)
	ErrTooLarge = fmt.Errorf("its tags, comments and variations take more than %d MiB", MaxRecordBytes>>20)
)

var eccoCode = regexp.MustCompile(`^[A-E][0-9][0-9]`)

// A row is a game as library_games holds it.
type row struct {
	id              int64
	startFEN, moves string

	red, black, event string
	date              Date
	result            xiangqi.Result
	ecco              string

	searchRed, searchBlack, searchEvent string

	filings []filing
	tags    record.Tags
	notes   string
}

func newRow(game *record.Game) (*row, error) {
	moves := game.MainLine()
	switch {
	case len(moves) == 0:
		return nil, ErrNoMoves
	case len(moves) > MaxPlies:
		return nil, ErrTooLong
	}
	notes, err := notesOf(game)
	if err != nil {
		return nil, err
	}
	r := bareRow(game.Start, moves, filingOf(game))
	r.tags, r.notes = game.Tags, notes
	r.ecco = eccoCode.FindString(strings.ToUpper(fold.Text(game.Tags.Get("ECCO"))))
	if r.isTooLarge() {
		return nil, ErrTooLarge
	}
	return r, nil
}

func (r *row) isTooLarge() bool { return len(r.notes)+len(toJSON(r.tags)) > MaxRecordBytes }

func bareRow(start xiangqi.Setup, moves []xiangqi.Move, f filing) *row {
	r := &row{
		moves: encodeMoves(moves),
		red:   f.Red, black: f.Black, event: f.Event, date: f.Date, result: f.Result,
		searchRed: fold.Text(f.Red), searchBlack: fold.Text(f.Black), searchEvent: fold.Text(f.Event),
		filings: []filing{f},
	}
	if start.Board != standardStart.Board || start.Turn != standardStart.Turn {
		r.startFEN = start.FEN()
	}
	return r
}

var standardStart = xiangqi.Start().Setup()

func (r *row) plies() int { return len(r.moves) / moveLength }

// line is what two copies of a game must share. The start's counters are no part of it.
func (r *row) line() string {
	placement, _, _ := strings.Cut(r.startFEN, " - ")
	return placement + " " + r.moves
}

// absorbFacts adds what another copy's tags say of the game, and reports whether that was anything.
func (r *row) absorbFacts(other *row) (changed bool) {
	if !slices.Contains(r.filings, other.filings[0]) && len(r.filings) < maxFilings {
		r.filings, changed = append(r.filings, other.filings[0]), true
		r.searchRed = withSpelling(r.searchRed, other.searchRed)
		r.searchBlack = withSpelling(r.searchBlack, other.searchBlack)
		r.searchEvent = withSpelling(r.searchEvent, other.searchEvent)
	}
	take := func(better bool, tag string, assign func()) {
		if better {
			assign()
			r.tags.Set(tag, other.tags.Get(tag))
			changed = true
		}
	}
	take(!isNamed(r.red) && isNamed(other.red), "Red", func() { r.red = other.red })
	take(!isNamed(r.black) && isNamed(other.black), "Black", func() { r.black = other.black })
	take(r.event == "" && other.event != "", "Event", func() { r.event = other.event })
	take(r.date < other.date && r.date.overlaps(other.date), "Date", func() { r.date = other.date })
	take(r.ecco == "" && other.ecco != "", "ECCO", func() { r.ecco = other.ecco })
	take(r.result == xiangqi.Ongoing && other.result != xiangqi.Ongoing, "Result", func() { r.result = other.result })
	for _, tag := range other.tags {
		isNew := fact(r.tags, tag.Name) == "" && fact(other.tags, tag.Name) != ""
		take(isNew && len(r.tags) < maxGatheredTags, tag.Name, func() {})
	}
	return changed
}

func withSpelling(spellings, another string) string {
	if strings.Contains(spellings, another) {
		return spellings
	}
	return spellings + " " + another
}

func keyOf(text string) int64 {
	sum := sha256.Sum256([]byte(text))
	return int64(binary.BigEndian.Uint64(sum[:]))
}

func toJSON[T filing | []filing | record.Tags](value T) string {
	text, _ := json.Marshal(value) // cannot fail for these types
	return string(text)
}
