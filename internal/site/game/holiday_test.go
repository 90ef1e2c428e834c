package game

import (
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func threeDays(terms *Terms) { terms.Time = TimeControl{Days: 3} }

func newSlowTable(t *testing.T) *table {
	t.Helper()
	b := newTable(t, threeDays)
	b.playAll(opening)
	return b
}

func (b *table) leave(user int64, length time.Duration) {
	b.SetHoliday(user, Holiday{Until: b.now.Add(length)}, b.now)
}

// live passes time as the server does, which looks at the game only when Wake says
// so. It returns how much time was left at each warning.
func (b *table) live(length time.Duration) (warnings []time.Duration) {
	end := b.now.Add(length)
	for !b.Wake.IsZero() && !b.Wake.After(end) {
		b.now = b.Wake
		warned := b.Warned
		b.Expire(b.now)
		b.Warn(b.now)
		b.Postpone(b.now)
		if b.Warned && !warned {
			warnings = append(warnings, b.TimeLeft(b.Turn(), b.now))
		}
	}
	b.now = end
	return warnings
}

func (b *table) wantTurn(onClock, untilDeadline time.Duration) {
	b.t.Helper()
	if left, until := b.TimeLeft(b.Turn(), b.now), b.Deadline().Sub(b.now); left != onClock || until != untilDeadline {
		b.t.Errorf("the clock shows %v, and the deadline is in %v; want %v and %v", left, until, onClock, untilDeadline)
	}
}

func TestAHolidayStopsTheClockUntilItsEnd(t *testing.T) {
	b := newSlowTable(t)
	b.live(day)
	b.leave(redUser, 7*day)
	b.live(5 * day)
	b.wantTurn(2*day, 4*day)
	b.live(2 * day)
	if b.Holidays != [2]Holiday{} {
		t.Errorf("at its end, the game still shows %v", b.Holidays)
	}
	b.live(day)
	b.wantTurn(day, day)
	if b.live(day); b.Reason != ByTimeout || b.TimeLeft(xiangqi.Red, b.now) != 0 {
		t.Errorf("the reason is %q, and Red has %v", b.Reason, b.TimeLeft(xiangqi.Red, b.now))
	}
}

func TestComingBackEarlyRestartsTheClockAndTheNextTurnIsWhole(t *testing.T) {
	b := newSlowTable(t)
	b.live(day)
	b.leave(redUser, 7*day)
	b.live(3 * day)
	b.SetHoliday(redUser, Holiday{}, b.now)
	b.wantTurn(2*day, 2*day)
	b.playAll("h0g2 i9h9")
	b.wantTurn(3*day, 3*day)
}

func TestAHolidayDuringTheOpponentsTurn(t *testing.T) {
	b := newSlowTable(t)
	b.leave(blackUser, 5*day)
	b.live(day)
	b.wantTurn(2*day, 2*day)
	b.playAll("h0g2")
	b.wantTurn(3*day, 7*day)

	b.live(day)
	b.playAll("i9h9") // on holiday
	b.wantTurn(3*day, 3*day)
	b.want(b.Takeback(blackUser, false, b.now), nil)
	b.want(b.Takeback(redUser, false, b.now), nil)
	b.wantTurn(3*day, 6*day)

	b.playAll("i9h9")
	b.SetHoliday(blackUser, Holiday{}, b.now)
	b.playAll("i0h0")
	b.wantTurn(3*day, 3*day)
}

func TestAPlayerComesBackToAtLeastAnHour(t *testing.T) {
	b := newSlowTable(t)
	b.pass(3 * day)
	b.leave(redUser, day)
	b.wantTurn(time.Hour, day+time.Hour)
}

func TestWhichGamesAHolidayStopsAndSaves(t *testing.T) {
	for name, test := range map[string]struct {
		adjust       func(*Terms)
		moves        string
		stops, saves bool
	}{
		"turn-based":    {func(*Terms) {}, opening, true, true},
		"forbidden":     {func(terms *Terms) { terms.Permissions.Holidays = false }, opening, false, false},
		"live":          {func(terms *Terms) { terms.Time = TimeControl{Initial: time.Hour} }, opening, false, false},
		"untimed":       {func(terms *Terms) { terms.Time = TimeControl{} }, opening, false, false},
		"computer":      {func(terms *Terms) { terms.Opponent = Computer }, opening, true, false},
		"only an abort": {func(*Terms) {}, "", true, false},
		"a forfeit":     {func(terms *Terms) { terms.Permissions.NoShow = NoShowForfeits }, "", true, true},
	} {
		b := newTable(t, func(terms *Terms) {
			threeDays(terms)
			test.adjust(terms)
		})
		b.playAll(test.moves)
		early, saves := b.NeedsHoliday(b.now.Add(3*day-1)), b.NeedsHoliday(b.now.Add(3*day))
		if b.leave(redUser, day); early || saves != test.saves || b.Paused(b.now) != test.stops {
			t.Errorf("%s: stops = %v, saves = %v, saves early = %v", name, b.Paused(b.now), saves, early)
		}
	}
}

func TestEachTurnHasOneWarning(t *testing.T) {
	for days, want := range map[int]time.Duration{1: 6 * time.Hour, 3: 18 * time.Hour, 14: day} {
		b := newTable(t, func(terms *Terms) { terms.Time = TimeControl{Days: days} })
		for _, move := range []string{"h2e2", "h9g7", "h0g2"} {
			if got := b.live(time.Duration(days)*day - time.Minute); len(got) != 1 || got[0] != want {
				t.Errorf("with %d days, warnings came %v before the end of %s; want %v", days, got, move, want)
			}
			b.playAll(move)
		}
	}
}

func TestNoWarningComesOnHolidayNorASecondAfterIt(t *testing.T) {
	b := newSlowTable(t)
	b.live(2 * day)
	b.leave(redUser, 7*day)
	away, back := b.live(7*day), b.live(7*time.Hour)
	b.leave(redUser, day)
	again := b.live(5 * day)
	if len(away) != 0 || len(back) != 1 || len(again) != 0 {
		t.Errorf("warnings came %v away, %v once back, and %v later", away, back, again)
	}
}
