package holiday

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

var (
	june     = time.Date(2030, time.June, 1, 15, 0, 0, 0, time.UTC)
	december = time.Date(2030, time.December, 29, 15, 0, 0, 0, time.UTC) // three days begin before New Year
)

func take(t *testing.T, a *Allowance, days int, now time.Time) {
	t.Helper()
	if err := a.Take(days, now); err != nil {
		t.Fatal(err)
	}
}

func wantRefusal(t *testing.T, a Allowance, days int, now time.Time, want LengthError) {
	t.Helper()
	if got, _ := errors.AsType[*LengthError](a.Take(days, now)); got == nil || *got != want {
		t.Errorf("%d days: got %v, want %v", days, got, &want)
	}
}

func TestEachDayThatHasBegunCounts(t *testing.T) {
	for away, cost := range map[time.Duration]int{0: 1, time.Minute: 1, day: 1, day + time.Second: 2, 7 * day: 7, 50 * day: 7} {
		var a Allowance
		take(t, &a, 7, june)
		a.End(june.Add(away))
		if got := a.DaysLeft(june.Add(away)); got != DaysPerYear-cost {
			t.Errorf("after %v away, %d days are left; want %d", away, got, DaysPerYear-cost)
		}
	}
}

func TestAskingAgainSetsTheLengthFromTheStart(t *testing.T) {
	var a Allowance
	later := june.Add(2*day + time.Hour)
	take(t, &a, 7, june)
	take(t, &a, 7, june.Add(time.Second))
	take(t, &a, 8, later)
	if len(a.Periods) != 1 || !a.Current(later).Until.Equal(june.Add(8*day)) || a.DaysLeft(later) != 27 {
		t.Errorf("the holidays are %v, with %d days left", a.Periods, a.DaysLeft(later))
	}
	for _, days := range []int{math.MinInt, 0, 2, 31, math.MaxInt} {
		wantRefusal(t, a, days, later, LengthError{Least: 3, Most: 30})
	}
}

func TestEachYearPaysForItsOwnDays(t *testing.T) {
	var a Allowance
	take(t, &a, 5, december)
	january := december.Add(10 * day)
	if old, next := daysByYear(a.Periods)[2030], a.DaysLeft(january); old != 3 || next != 28 {
		t.Errorf("the old year paid %d days, and the new one has %d left", old, next)
	}
}

func TestOnlyAHolidayThatReachesNewYearGoesOnWithItsDays(t *testing.T) {
	for used, longest := range map[int]int{0: 33, 27: 33, 28: 2, 29: 1, 30: 0} {
		var a Allowance
		if used > 0 {
			take(t, &a, used, june)
		}
		wantRefusal(t, a, longest+1, december, LengthError{Least: 1, Most: longest})
		if got := a.Longest(december.Add(3 * day)); got != DaysPerYear {
			t.Errorf("after %d days in the old year, the new one allows %d", used, got)
		}
	}
}

func TestAnAutomaticHolidayTakesAllThatIsLeftOnce(t *testing.T) {
	var a Allowance
	if a.TakeAutomatically(june); len(a.Periods) > 0 {
		t.Fatal("it began unasked")
	}
	a.Automatic = true
	take(t, &a, 10, june)
	for _, days := range []time.Duration{1, 10, 11, 30} {
		a.TakeAutomatically(june.Add(days * day))
	}
	if len(a.Periods) != 2 || a.Periods[0].Automatic || !a.Periods[1].Automatic || a.Periods[1].Days() != 20 {
		t.Errorf("the holidays are %v", a.Periods)
	}
}

func TestNoYearIsEverOverspent(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		a, now := Allowance{Automatic: true}, december.Add(-40*day)
		for range 60 {
			now = now.Add(time.Duration(random.IntN(72)) * time.Hour)
			switch random.IntN(3) {
			case 0:
				a.Take(random.IntN(40), now) // many are refused
			case 1:
				a.TakeAutomatically(now)
			default:
				a.End(now)
			}
			for year, days := range daysByYear(a.Periods) {
				if days > DaysPerYear {
					t.Fatalf("%d has paid for %d days of %v", year, days, a.Periods)
				}
			}
		}
	}
}
