// Package trf reads and writes FIDE's Tournament Report File, in which pairing
// programs exchange an event. Red takes White's part.
package trf

import (
	"fmt"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
)

// The limits of a file.
const (
	MaxBytes   = 8 << 20
	MaxPlayers = 2000
	MaxRounds  = 200
	MaxAvoided = 200_000 // pairs

	maxLineBytes = 1 << 20
	maxNumber    = 9999 // four columns
)

// File is an event with its results so far.
type File struct {
	Name, City, Arbiter, Clock string
	Start, End                 time.Time // zero if unknown
	Table                      crosstable.Table

	// TieBreaks order the column of ranks that Write fills in. Read sets none.
	TieBreaks []crosstable.TieBreak
	// OpenEnded says that the file does not state the number of rounds, so that
	// Table.Rounds is only the number paired so far.
	OpenEnded bool
	// Details are in the order of Table.Players. Write needs none.
	Details []Details
	// Other holds the lines that mean nothing to us, such as teams, to be written again.
	Other []string
}

// Details are what a file says of a player beyond the crosstable.
type Details struct {
	Number                           int // in the file, whose numbers may have gaps
	Sex, Title, Federation, ID, Born string
	Unrated                          []int // rounds whose games are not to be rated
}

// Number returns the file's number for a starting number in the table. The two
// differ only after a gap in the file's numbers.
func (f *File) Number(starting int) int {
	if number := f.details(starting).Number; number != 0 {
		return number
	}
	return starting
}

func (f *File) details(starting int) Details {
	if starting < 1 || starting > len(f.Details) {
		return Details{}
	}
	return f.Details[starting-1]
}

// Error is a fault at one place in a file.
type Error struct {
	Line, Column int   // from 1; columns count characters
	Err          error // has a code from package fault, which i18n's FileFault translates
}

func (e *Error) Error() string {
	return fmt.Sprintf("line %d, column %d: %v", e.Line, e.Column, e.Err)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }
