package game

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func timedTable(t *testing.T, control TimeControl) *table {
	return newTable(t, func(terms *Terms) { terms.Time = control })
}

func (b *table) wantLeft(side xiangqi.Color, want time.Duration) {
	b.t.Helper()
	if got := b.TimeLeft(side, b.now); got != want {
		b.t.Fatalf("%v has %v left, want %v", side, got, want)
	}
}

func TestClocksStartAfterBothFirstMovesAndEarnTheIncrement(t *testing.T) {
	b := timedTable(t, TimeControl{Initial: time.Minute, Increment: 2 * time.Second})
	for _, move := range []string{"h2e2", "h9g7", "h0g2"} {
		b.pass(10 * time.Second)
		b.playAll(move)
	}
	b.pass(5 * time.Second)
	b.wantLeft(xiangqi.Red, 52*time.Second)
	b.wantLeft(xiangqi.Black, 55*time.Second)
	b.want(b.Resign(redUser, b.now), nil)
	b.pass(time.Hour)
	b.wantLeft(xiangqi.Black, 55*time.Second)
}

func TestAMissedFirstMoveAborts(t *testing.T) {
	b := timedTable(t, TimeControl{Initial: time.Hour})
	b.playAll("h2e2")
	b.pass(FirstMoveTime + time.Second)
	b.Expire(b.now)
	b.wantEnd(xiangqi.Ongoing, ByAbort)
}

func TestTheMoveLimitEndsAGameWithTimeOnTheClock(t *testing.T) {
	b := timedTable(t, TimeControl{Initial: 10 * time.Minute, MoveLimit: time.Minute})
	b.playAll(opening)
	b.pass(59 * time.Second)
	b.playAll("h0g2")
	b.pass(61 * time.Second)
	b.Expire(b.now)
	b.wantEnd(xiangqi.RedWins, ByTimeout)
	b.wantLeft(xiangqi.Black, 10*time.Minute-61*time.Second)
}

func TestDaysPerMoveAreNotSavedUp(t *testing.T) {
	b := timedTable(t, TimeControl{Days: 3})
	for _, move := range []string{"h2e2", "h9g7", "h0g2"} {
		b.pass(2 * day)
		b.playAll(move)
	}
	b.pass(3*day - time.Millisecond)
	b.Expire(b.now)
	b.wantEnd(xiangqi.Ongoing, "")
	b.pass(time.Millisecond)
	b.Expire(b.now)
	b.wantEnd(xiangqi.RedWins, ByTimeout)
}

func TestALateMoveLosesOnTimeAndIsNotPlayed(t *testing.T) {
	for late, stands := range map[time.Duration]bool{
		-time.Millisecond:      true,
		150 * time.Millisecond: true, // within the move's own lag
		200 * time.Millisecond: false,
		time.Second:            false,
	} {
		b := timedTable(t, TimeControl{Initial: time.Minute})
		b.playAll(opening)
		b.pass(time.Minute + late)
		if err := b.send(redUser, 2, "h0g2", 200*time.Millisecond); stands {
			b.want(err, nil)
			b.wantEnd(xiangqi.Ongoing, "")
		} else {
			b.want(err, ErrOver)
			b.wantEnd(xiangqi.BlackWins, ByTimeout)
			b.wantPlies(2)
		}
	}
}

func TestLagIsRefundedFromAQuota(t *testing.T) {
	b := timedTable(t, TimeControl{Initial: time.Minute})
	b.playAll(opening)
	left := time.Minute
	for i, refund := range []time.Duration{500, 500, 200, 100} {
		b.pass(2 * time.Second)
		b.want(b.send(redUser, len(b.Moves), []string{"a3a4", "c3c4", "g3g4", "i3i4"}[i], time.Hour), nil)
		left += refund*time.Millisecond - 2*time.Second
		b.wantLeft(xiangqi.Red, left)
		b.playAll([]string{"a9a8", "a8b8", "b8c8", "c8d8"}[i])
	}
}

func TestAClaimNeedsAMinuteOfTheOpponentsTurn(t *testing.T) {
	b := timedTable(t, TimeControl{Initial: time.Hour})
	b.playAll(opening)
	left := b.now
	b.pass(5 * time.Minute)
	b.want(b.Claim(redUser, left, b.now), ErrOpponentPresent)
	b.playAll("h0g2")
	b.pass(AwayTime - time.Second)
	b.want(b.Claim(redUser, left, b.now), ErrOpponentPresent)
	b.pass(time.Second)
	b.want(b.Claim(redUser, time.Time{}, b.now), ErrOpponentPresent)
	b.want(b.Claim(redUser, left, b.now), nil)
	b.wantEnd(xiangqi.RedWins, ByAbandonment)

	b = timedTable(t, TimeControl{Days: 3})
	b.playAll(opening + " h0g2")
	b.pass(day)
	b.want(b.Claim(redUser, left, b.now), ErrOpponentPresent)
}

func TestImpossibleTimeControlsAreRefused(t *testing.T) {
	for _, control := range []TimeControl{
		{Increment: time.Second},
		{MoveLimit: time.Minute},
		{Initial: time.Minute, Days: 1},
		{Initial: -time.Minute},
		{Days: maxDays + 1},
	} {
		terms := Standard()
		terms.Time = control
		if err := terms.Validate(); err != ErrBadClock {
			t.Errorf("%+v: %v", control, err)
		}
	}
}

func TestTheWakeUpIsNeverLate(t *testing.T) {
	seconds := func(r *rapid.T, most int) time.Duration {
		return time.Duration(rapid.IntRange(0, most).Draw(r, "seconds")) * time.Second
	}
	rapid.Check(t, func(r *rapid.T) {
		b := timedTable(t, TimeControl{Initial: time.Second + seconds(r, 200), Increment: seconds(r, 9), MoveLimit: seconds(r, 60)})
		for step := 0; step < 40 && !b.Over(); step++ {
			b.pass(seconds(r, 12))
			b.Expire(b.now)
			b.Postpone(b.now)
			if legal := b.Snapshot().Legal; len(legal) > 0 {
				b.send(b.UserToMove(), len(b.Moves), rapid.SampledFrom(legal).Draw(r, "move").String(), 0)
			}
			if flag := b.flagTime(); flag.IsZero() != b.Wake.IsZero() || b.Wake.After(flag) {
				r.Fatalf("the flag falls at %v, but the wake-up is at %v", flag, b.Wake)
			}
		}
	})
}

func TestARefundNeverAddsTime(t *testing.T) {
	b := timedTable(t, TimeControl{Initial: time.Minute})
	b.playAll(opening)
	b.pass(10 * time.Millisecond)
	b.want(b.send(redUser, 2, "h0g2", lagPerMove), nil)
	b.wantLeft(xiangqi.Red, time.Minute)
}

func TestAFullLagQuotaGrowsNoFurther(t *testing.T) {
	b := timedTable(t, TimeControl{Initial: time.Minute})
	b.playAll(opening + " h0g2 i9h9 i0h0 b9c7")
	for _, clock := range b.Clocks {
		if clock.LagQuota != lagQuotaMax {
			t.Errorf("moves with no lag saved up a quota of %v", clock.LagQuota)
		}
	}
}

func TestATakebackChargesTheTimeToWhoeverWasThinking(t *testing.T) {
	b := timedTable(t, TimeControl{Initial: time.Minute})
	b.playAll(opening + " h0g2")
	b.want(b.Takeback(redUser, false, b.now), nil)
	b.pass(20 * time.Second)
	b.want(b.Takeback(blackUser, false, b.now), nil)
	b.pass(5 * time.Second)
	b.wantLeft(xiangqi.Red, 55*time.Second)
	b.wantLeft(xiangqi.Black, 40*time.Second)
}

func TestATakebackReturnsTheIncrement(t *testing.T) {
	b := timedTable(t, TimeControl{Initial: time.Minute, Increment: 30 * time.Second})
	takeBack := func(asker, granter int64) {
		b.want(b.Takeback(asker, false, b.now), nil)
		b.want(b.Takeback(granter, false, b.now), nil)
	}
	b.playAll(opening)
	takeBack(redUser, blackUser) // first moves earn nothing
	b.wantLeft(xiangqi.Red, time.Minute)

	b.playAll(opening)
	b.pass(10 * time.Second)
	b.playAll("h0g2")
	takeBack(redUser, blackUser)
	b.wantLeft(xiangqi.Red, 50*time.Second)

	b.playAll("h0g2 i9h9")
	takeBack(redUser, blackUser)
	b.wantLeft(xiangqi.Red, 50*time.Second)
	b.wantLeft(xiangqi.Black, time.Minute)

	// Red has spent the increment by now, and must still be able to move.
	b.playAll("h0g2 i9h9")
	b.pass(70 * time.Second)
	takeBack(redUser, blackUser)
	b.wantLeft(xiangqi.Red, leastAfterTakeback)
	b.playAll("b0c2")
}
