// Package holiday keeps the holidays that members take from their turn-based games,
// and works out how many days they have left. Package play stops the clocks.
package holiday

import (
	"fmt"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
)

// DaysPerYear is each member's allowance for a calendar year, in UTC.
const DaysPerYear = 30

const day = 24 * time.Hour

// Period is one holiday.
type Period struct {
	Start time.Time
	game.Holiday
}

// Days returns what the holiday costs. A day is 24 hours, and one that has begun counts.
func (p Period) Days() int { return max(int((p.Until.Sub(p.Start)+day-1)/day), 1) }

// yearOf returns the year that pays for one of the days, counted from 0: that in
// which it begins.
func (p Period) yearOf(n int) int { return p.Start.Add(time.Duration(n) * day).UTC().Year() }

// Allowance is one member's holidays.
type Allowance struct {
	Automatic bool     // a holiday is to begin in place of a loss on time
	Periods   []Period // oldest first
}

// LengthError refuses a holiday that the allowance does not cover, or that would be
// over already. Most is 0 if no day is left.
type LengthError struct{ Least, Most int }

func (e *LengthError) Error() string {
	return fmt.Sprintf("the holiday must last from %d to %d days", e.Least, e.Most)
}

// Current returns the holiday that is under way, or else the zero value.
func (a *Allowance) Current(now time.Time) Period {
	_, current := a.split(now)
	return current
}

func (a *Allowance) split(now time.Time) (past []Period, current Period) {
	if last := len(a.Periods) - 1; last >= 0 && a.Periods[last].Covers(now) {
		return a.Periods[:last:last], a.Periods[last]
	}
	return a.Periods, Period{}
}

// DaysLeft returns how many of this year's days have not been begun.
func (a *Allowance) DaysLeft(now time.Time) int {
	ended := *a
	ended.End(now)
	return DaysPerYear - daysByYear(ended.Periods)[now.UTC().Year()]
}

func daysByYear(periods []Period) map[int]int {
	days := map[int]int{}
	for _, period := range periods {
		for n := range period.Days() {
			days[period.yearOf(n)]++
		}
	}
	return days
}

// Longest returns how many days the holiday that is under way, or else one that
// begins now, may last. One that reaches New Year goes on with the new year's days.
func (a *Allowance) Longest(now time.Time) (days int) {
	past, next := a.next(now)
	for used := daysByYear(past); used[next.yearOf(days)] < DaysPerYear; days++ {
		used[next.yearOf(days)]++
	}
	return days
}

// next is split, with a holiday that begins now if none is under way.
func (a *Allowance) next(now time.Time) (past []Period, next Period) {
	past, next = a.split(now)
	if next.Start.IsZero() {
		next.Start = now
	}
	return past, next
}

// Take begins a holiday, or changes the length of the one that is under way. The days
// count from its start, so asking twice is harmless. Any error is a *LengthError.
func (a *Allowance) Take(days int, now time.Time) error {
	_, next := a.next(now)
	least, most := int(now.Sub(next.Start)/day)+1, a.Longest(now)
	if days < least || days > most {
		return &LengthError{Least: least, Most: most}
	}
	a.take(days, false, now)
	return nil
}

// TakeAutomatically begins a holiday of all the days that are left, if the member
// wants that and is not on one.
func (a *Allowance) TakeAutomatically(now time.Time) {
	if days := a.Longest(now); a.Automatic && days > 0 && !a.Current(now).Covers(now) {
		a.take(days, true, now)
	}
}

func (a *Allowance) take(days int, automatic bool, now time.Time) {
	past, next := a.next(now)
	next.Holiday = game.Holiday{Until: next.Start.Add(time.Duration(days) * day), Automatic: automatic}
	a.Periods = append(past, next)
}

// End ends the holiday that is under way, if there is one.
func (a *Allowance) End(now time.Time) {
	if past, current := a.split(now); current.Covers(now) {
		current.Until = now
		a.Periods = append(past, current)
	}
}
