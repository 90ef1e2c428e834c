package library

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

// Date is YYYYMMDD, with zeros for the parts that are not known.
type Date int32

func newDate(year, month, day int) Date {
	switch {
	case year < 1000 || year > 2999:
		return 0
	case month < 1 || month > 12:
		month, day = 0, 0
	case time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Day() != day:
		day = 0
	}
	return Date(year*10000 + month*100 + day)
}

func (d Date) year() int  { return int(d / 10000) }
func (d Date) month() int { return int(d / 100 % 100) }
func (d Date) day() int   { return int(d % 100) }

func (d Date) withoutDay() Date { return d - Date(d.day()) }

// String returns as much of YYYY-MM-DD as is known.
func (d Date) String() string {
	switch {
	case d == 0:
		return ""
	case d.month() == 0:
		return strconv.Itoa(d.year())
	case d.day() == 0:
		return fmt.Sprintf("%d-%02d", d.year(), d.month())
	default:
		return fmt.Sprintf("%d-%02d-%02d", d.year(), d.month(), d.day())
	}
}

// end returns a Date that no day of d's month or year is after.
func (d Date) end() Date {
	switch {
	case d.month() == 0:
		return d + 1231
	case d.day() == 0:
		return d + 31
	default:
		return d
	}
}

// overlaps reports whether two dates may be the same day. An unknown one may be any.
func (d Date) overlaps(other Date) bool {
	return d == 0 || other == 0 || d <= other.end() && other <= d.end()
}

// isWithin reports whether d may lie between two dates, of which either may be 0
// for no bound. An unknown date is within no bound.
func (d Date) isWithin(from, to Date) bool {
	return (from == 0 || d.end() >= from) && (to == 0 || d != 0 && d <= to.end())
}

// isFarFrom reports whether two dates are too far apart for one to be a slip
// for the other, or another day of the same event.
func (d Date) isFarFrom(other Date) bool {
	const season = 3 // months
	earlier, later := min(d, other), max(d, other)
	if earlier == 0 {
		return false
	}
	return 12*(later.year()-earlier.year())+later.month()-earlier.end().month() > season
}

var (
	digitRuns  = regexp.MustCompile(`[0-9]+`)
	monthNames = regexp.MustCompile(`jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec`)
)

// parseDate reads a date as records write it: 1995.10.09, 1995年10月9日, 19951009,
// 95-10-9, 17/6/2009 or 9 Oct 1995. It leaves out what it would have to guess, so
// 2/8/2009 is only 2009, and it returns 0 when it finds no year.
func parseDate(text string) Date {
	text = strings.ToLower(norm.NFKC.String(text))
	runs := digitRuns.FindAllString(text, 3)
	if len(runs) == 0 {
		return 0
	}
	var n [3]int
	for i, run := range runs {
		n[i], _ = strconv.Atoi(run) // too long a run gives no year
	}
	if name := monthNames.FindString(text); name != "" {
		month, _ := time.Parse("Jan", name)
		return newDate(max(n[0], n[1]), int(month.Month()), min(n[0], n[1]))
	}
	switch {
	case len(runs[0]) == 8:
		return newDate(n[0]/10000, n[0]/100%100, n[0]%100)
	case len(runs[0]) == 6:
		return newDate(n[0]/100, n[0]%100, 0)
	case len(runs[0]) == 4:
		return newDate(n[0], n[1], n[2])
	case len(runs[0]) == 2 && (n[0] > 31 || strings.Contains(text, runs[0]+"年")):
		return newDate(fullYear(n[0]), n[1], n[2])
	case len(runs) == 2 && len(runs[1]) == 4:
		return newDate(n[1], n[0], 0)
	case len(runs) == 3 && len(runs[2]) == 4:
		return yearLast(n[0], n[1], n[2])
	case len(runs) == 3 && len(runs[2]) == 2 && n[2] > 31:
		return yearLast(n[0], n[1], fullYear(n[2]))
	default:
		return 0
	}
}

// ParseWholeDate is parseDate for what somebody has just typed, of which nothing
// may be left out.
func ParseWholeDate(text string) (date Date, ok bool) {
	date = parseDate(text)
	runs := digitRuns.FindAllString(norm.NFKC.String(text), -1)
	switch {
	case date == 0:
		return 0, false
	case len(runs) >= 3 || len(runs[0]) == 8:
		return date, date.day() != 0
	case len(runs) == 2 || len(runs[0]) == 6:
		return date, date.month() != 0
	default:
		return date, true
	}
}

func fullYear(short int) int {
	if short > 31 {
		return 1900 + short
	}
	return 2000 + short
}

// yearLast reads a day and a month that may stand in either order.
func yearLast(first, second, year int) Date {
	if first > 12 || second > 12 || first == second {
		return newDate(year, min(first, second), max(first, second))
	}
	return newDate(year, 0, 0)
}
