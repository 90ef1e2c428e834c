// Package namelist reads a list of people as it is pasted from a message or a spreadsheet.
package namelist

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxName is the most characters in a name.
const MaxName = 100

// Entry is one person. The same name may come more than once.
type Entry struct {
	Line   int // from 1
	Name   string
	Rating int // 0 if the list gives none
}

// Reason is why a list was refused.
type Reason string

// The reasons. Each is fit to end the ID of a message.
const (
	Empty     Reason = "empty"
	TooMany   Reason = "too-many"
	NoName    Reason = "no-name"
	LongName  Reason = "long-name"
	Ambiguous Reason = "ambiguous"
	BadRating Reason = "bad-rating"
)

// Error says where a list could not be read, and why.
type Error struct {
	Reason Reason
	Line   int    // 0 for Empty
	Text   string // what is at fault, shortened
	Limit  int    // for TooMany, LongName and BadRating
}

func (e *Error) Error() string {
	switch e.Reason {
	case Empty:
		return "the list has no names"
	case TooMany:
		return fmt.Sprintf("line %d: the list has more than %d names", e.Line, e.Limit)
	case NoName:
		return fmt.Sprintf("line %d: %q has no name", e.Line, e.Text)
	case LongName:
		return fmt.Sprintf("line %d: %q has more than %d characters", e.Line, e.Text, e.Limit)
	case BadRating:
		return fmt.Sprintf("line %d: %q is not a rating from 0 to %d", e.Line, e.Text, e.Limit)
	default:
		return fmt.Sprintf("line %d: it is unclear which part of %q is the name", e.Line, e.Text)
	}
}

func refuse(reason Reason, line int, text string, limit int) *Error {
	const shown = 40
	if characters := []rune(text); len(characters) > shown {
		text = string(characters[:shown]) + "…"
	}
	return &Error{Reason: reason, Line: line, Text: text, Limit: limit}
}

// Read returns the people in a list of at most limit names. Any error is an *Error.
//
// A list has a name on each line, or is one line of names between commas. Lines
// may be numbered or bulleted, and may be rows with tabs, commas or semicolons
// between their cells. A heading row says which cells hold the name and the rating.
// Without one, the name is a row's only text, and a number after it is the rating.
func Read(text string, limit int) ([]Entry, error) {
	rows, separator := readRows(text)
	heading, rows := takeHeading(rows)
	var entries []Entry
	for _, row := range rows {
		var found []Entry
		var err error
		switch {
		case heading != nil && heading.width > 1:
			found, err = heading.read(row)
		case heading == nil && len(rows) == 1:
			found, err = readSeries(row)
		default:
			found, err = readUnheaded(row, separator)
		}
		if err != nil {
			return nil, err
		}
		if entries = append(entries, found...); len(entries) > limit {
			return nil, refuse(TooMany, row.line, "", limit)
		}
	}
	if len(entries) == 0 {
		return nil, &Error{Reason: Empty}
	}
	takeTrailingRatings(entries)
	for _, entry := range entries {
		if utf8.RuneCountInString(entry.Name) > MaxName {
			return nil, refuse(LongName, entry.Line, entry.Name, MaxName)
		}
	}
	return entries, nil
}

// readSeries takes each text in a row for a name, and a number after it for its rating.
func readSeries(row row) (entries []Entry, err error) {
	for _, cell := range row.cells {
		if hasLetter(cell) {
			entries = append(entries, splitNames(row.line, cell)...)
			continue
		}
		rating, isNumber := parseNumber(cell)
		if !isNumber || len(entries) == 0 || entries[len(entries)-1].Rating != 0 {
			continue
		}
		if rating > maxRating {
			return nil, refuse(BadRating, row.line, cell, maxRating)
		}
		if rating >= leastUnheadedRating {
			entries[len(entries)-1].Rating = rating
		}
	}
	if len(entries) == 0 && slices.ContainsFunc(row.cells, isRating) {
		return nil, refuse(NoName, row.line, row.String(), 0)
	}
	return entries, nil
}

// readUnheaded reads a row that should hold one person.
func readUnheaded(row row, separator rune) ([]Entry, error) {
	row.cells = slices.DeleteFunc(slices.Clone(row.cells), isNoRating)
	first := slices.IndexFunc(row.cells, hasLetter)
	if first >= 0 && separator == ',' && row.spaced && first+1 < len(row.cells) && hasLetter(row.cells[first+1]) {
		// Lists of players often put the surname first, with a comma.
		name := row.cells[first] + ", " + row.cells[first+1]
		row.cells = slices.Concat(row.cells[:first], []string{name}, row.cells[first+2:])
	}
	if slices.ContainsFunc(row.cells[first+1:], hasLetter) {
		return nil, refuse(Ambiguous, row.line, row.String(), 0)
	}
	return readSeries(row)
}

var (
	// A bare number and a space are not enough, unless they begin every line: see dropCounting.
	marker        = regexp.MustCompile(`^(?:[(（#]?[0-9０-９]{1,4} ?[.)．）、:：]|[0-9]{1,4} [-–]|[-–—*•·・●○◦▪■①-⑳])\s*`)
	bracketRating = regexp.MustCompile(`^(.*\S)\s*[(（]([0-9]{3,4})[)）]$`)
)

// splitNames reads a cell of text. It holds several names only if 、 parts them.
func splitNames(line int, cell string) (entries []Entry) {
	for name := range strings.SplitSeq(marker.ReplaceAllString(cell, ""), "、") {
		entry := Entry{Line: line, Name: strings.TrimSpace(marker.ReplaceAllString(strings.TrimSpace(name), ""))}
		if parts := bracketRating.FindStringSubmatch(entry.Name); parts != nil && isRating(parts[2]) {
			entry.Name = parts[1]
			entry.Rating, _ = parseNumber(parts[2])
		}
		if hasLetter(entry.Name) {
			entries = append(entries, entry)
		}
	}
	return entries
}

func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }
