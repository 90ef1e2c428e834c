package library

import (
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	// longGame is the number of plies from which the same two players are not
	// expected to repeat a game move for move.
	longGame = 20

	// maxFact bounds a name or an event, in characters. The tag is kept whole.
	maxFact = 200

	maxFilings = 16
)

// A filing is how one copy of a game describes it.
type filing struct {
	Red    string         `json:"red,omitempty"`
	Black  string         `json:"black,omitempty"`
	Event  string         `json:"event,omitempty"`
	Round  string         `json:"round,omitempty"`
	Date   Date           `json:"date,omitempty"`
	Result xiangqi.Result `json:"result"`
	// GameID is set in the records that a Chuhe site writes.
	GameID string `json:"gameId,omitempty"`
}

func filingOf(game *record.Game) filing {
	return filing{
		Red:    fact(game.Tags, "Red", "RedName"),
		Black:  fact(game.Tags, "Black", "BlackName"),
		Event:  fact(game.Tags, "Event", "Title"),
		Round:  fact(game.Tags, "Round"),
		Date:   parseDate(fact(game.Tags, "Date")),
		Result: game.Result,
		GameID: fact(game.Tags, "GameId"),
	}
}

// fact returns the first of the tags that says anything, as a column can hold it.
func fact(tags record.Tags, names ...string) string {
	for _, name := range names {
		if value := tags.Get(name); strings.Trim(value, "?-. \x00") != "" {
			return columnText(value)
		}
	}
	return ""
}

func columnText(text string) string {
	characters := []rune(strings.ReplaceAll(text, "\x00", " "))
	return string(characters[:min(len(characters), maxFact)])
}

func (f filing) hasNames() bool { return isNamed(f.Red) || isNamed(f.Black) }

// isAmong reports whether f describes the game that has been filed in these
// ways, given that the moves are the same.
func (f filing) isAmong(filings []filing, plies int) bool {
	if slices.Contains(filings, f) {
		return true
	}
	// A copy without names agrees with anyone's game, so it counts only while
	// there is nothing better.
	named := slices.ContainsFunc(filings, filing.hasNames)
	return slices.ContainsFunc(filings, func(other filing) bool {
		return (other.hasNames() || !named) && sameGame(f, other, plies)
	})
}

// sameGame decides whether two records with the same moves are one game.
// docs/library.md gives the rule in words.
func sameGame(a, b filing, plies int) bool {
	if a.GameID != "" && b.GameID != "" {
		return a.GameID == b.GameID
	}
	if plies < longGame {
		return sameShortGame(a, b)
	}

	otherDay := !a.Date.overlaps(b.Date)
	if roundsDiffer(a.Round, b.Round) && (otherDay || a.Event != "" && a.Event == b.Event) {
		return false // two games of one match
	}

	// Collections misspell names, and mistake days, results and even colours.
	players := comparePlayers(a, b)
	if players == differs && comparePlayers(a, filing{Red: b.Black, Black: b.Red}) == agrees {
		players = loosely
	}
	if players > agrees {
		return players != differs && a.Date.withoutDay().overlaps(b.Date)
	}
	return !a.Date.isFarFrom(b.Date) || a.hasNames() != b.hasNames()
}

// sameShortGame holds if nothing in the two filings disagrees.
func sameShortGame(a, b filing) bool {
	otherResult := a.Result != b.Result && a.Result != xiangqi.Ongoing && b.Result != xiangqi.Ongoing
	sameDay := a.Date == b.Date && a.Date.day() != 0
	otherEvent := compareEvents(a.Event, b.Event) == differs && !sameDay
	otherOccasion := !a.Date.overlaps(b.Date) || roundsDiffer(a.Round, b.Round) || otherEvent
	return comparePlayers(a, b) <= agrees && !otherResult && !otherOccasion
}

// isDownloadOf reports whether f is the record of a game played on this site,
// given that the moves are the same. People replay known games here, so a lack of
// contradiction is not enough.
func (f filing) isDownloadOf(site filing) bool {
	if f.GameID != "" {
		return f.GameID == site.GameID
	}
	samePlayer := func(a, b string) bool {
		return !isNamed(a) && !isNamed(b) || compareNames(a, "", b, "") == agrees
	}
	return f.Date == site.Date && f.Result == site.Result && samePlayer(f.Red, site.Red) && samePlayer(f.Black, site.Black)
}

// comparePlayers returns the worse agreement of the two sides.
func comparePlayers(a, b filing) agreement {
	red := compareNames(a.Red, a.Event, b.Red, b.Event)
	black := compareNames(a.Black, a.Event, b.Black, b.Event)
	if max(red, black) == faintly && (red == black || min(red, black) == unknown) {
		return differs // nothing backs it up
	}
	return max(red, black)
}

func roundsDiffer(a, b string) bool {
	a, b = strings.TrimLeft(digitRuns.FindString(a), "0"), strings.TrimLeft(digitRuns.FindString(b), "0")
	return a != "" && b != "" && a != b
}
