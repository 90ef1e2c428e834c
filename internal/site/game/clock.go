package game

import (
	"time"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	day = 24 * time.Hour

	maxInitial   = 6 * time.Hour
	maxIncrement = 10 * time.Minute
	maxMoveLimit = time.Hour
	maxDays      = 30

	openingPlies = 2 // each side's first move

	// FirstMoveTime is how long each of two people has for a first move in a
	// live game that a no-show aborts. The clocks start once both have moved.
	FirstMoveTime = 2 * time.Minute

	// AwayTime is how long a player may be gone from a live game before the
	// opponent can claim it.
	AwayTime = time.Minute

	// leastAfterTakeback keeps the loss of an increment from ending the game.
	leastAfterTakeback = time.Second

	// Network lag is refunded from a quota that each move tops up, so that a
	// client which fakes a slow line gains little.
	lagQuotaMax  = time.Second
	lagQuotaGain = 100 * time.Millisecond
	lagPerMove   = 500 * time.Millisecond
)

// TimeControl is a live clock, a number of days for each move, or, as the zero
// value, no limit.
type TimeControl struct {
	Initial   time.Duration // for the whole game
	Increment time.Duration // added after each move
	MoveLimit time.Duration // the longest that one move may take; 0 for no limit
	Days      int
}

// Speed is the class of a time control, for ratings and statistics.
type Speed string

// The speeds, live ones by the time that forty moves may take.
const (
	Untimed        Speed = "untimed"
	Bullet         Speed = "bullet"    // under 3 minutes
	Blitz          Speed = "blitz"     // under 10 minutes
	Rapid          Speed = "rapid"     // under 30 minutes
	Classical      Speed = "classical" // longer
	Correspondence Speed = "correspondence"

	// OnRealBoard is the class of every game from a real board, whatever its clock.
	OnRealBoard Speed = "real-board"
)

// Timed reports whether there is any limit.
func (t TimeControl) Timed() bool { return t != TimeControl{} }

// Live reports whether the game is played at one sitting, on a clock.
func (t TimeControl) Live() bool { return t.Initial > 0 }

// Speed returns the class of the time control.
func (t TimeControl) Speed() Speed {
	switch expected := t.Initial + 40*t.Increment; {
	case !t.Timed():
		return Untimed
	case !t.Live():
		return Correspondence
	case expected < 3*time.Minute:
		return Bullet
	case expected < 10*time.Minute:
		return Blitz
	case expected < 30*time.Minute:
		return Rapid
	default:
		return Classical
	}
}

func (t TimeControl) valid() bool {
	if !t.Live() {
		return t == TimeControl{Days: t.Days} && t.Days >= 0 && t.Days <= maxDays
	}
	return t.Days == 0 && t.Initial <= maxInitial &&
		t.Increment >= 0 && t.Increment <= maxIncrement &&
		t.MoveLimit >= 0 && t.MoveLimit <= maxMoveLimit
}

// Clock is one side's time.
type Clock struct {
	Left     time.Duration
	LagQuota time.Duration
}

func (t TimeControl) newClock() Clock {
	if t.Live() {
		return Clock{Left: t.Initial, LagQuota: lagQuotaMax}
	}
	return Clock{Left: time.Duration(t.Days) * day}
}

// opening reports whether a side has yet to make its first move.
func (s *State) opening() bool { return len(s.Moves) < openingPlies }

// ClockRunning reports whether the side to move is using up its time, or would be
// but for a holiday.
func (s *State) ClockRunning() bool {
	if !s.Time.Timed() || s.Status() != Playing {
		return false
	}
	return !s.Time.Live() || !s.opening()
}

// TimeLeft returns what the side's clock shows.
func (s *State) TimeLeft(side xiangqi.Color, now time.Time) time.Duration {
	left := s.Clocks[side].Left
	if s.ClockRunning() && side == s.Turn() {
		left -= s.elapsed(now)
	}
	return max(left, 0)
}

// elapsed is never negative, since the nodes' clocks may differ a little.
func (s *State) elapsed(now time.Time) time.Duration {
	return max(now.Sub(s.TurnStarted), 0)
}

// Deadline returns when the side to move runs out of time, or zero for never. It
// allows for a holiday that has begun.
func (s *State) Deadline() time.Time {
	switch {
	case s.ClockRunning():
		allowed := s.Clocks[s.Turn()].Left
		if s.Time.MoveLimit > 0 {
			allowed = min(allowed, s.Time.MoveLimit)
		}
		return s.TurnStarted.Add(allowed)
	case s.Time.Live() && s.Status() == Playing && s.Opponent == Friend:
		return s.TurnStarted.Add(s.firstMoveTime())
	default:
		return time.Time{}
	}
}

// firstMoveTime follows the clock where a no-show forfeits. The player may have
// to come to the board first, but the rest of a quick event must not wait long.
func (t *Terms) firstMoveTime() time.Duration {
	if t.Permissions.NoShow != NoShowForfeits {
		return FirstMoveTime
	}
	switch t.Time.Speed() {
	case Bullet, Blitz:
		return time.Minute
	case Rapid:
		return 2 * time.Minute
	default:
		return 5 * time.Minute
	}
}

// lagRefund returns how much of its lag the side to move gets back.
func (s *State) lagRefund(lag time.Duration) time.Duration {
	return max(min(lag, lagPerMove, s.Clocks[s.Turn()].LagQuota), 0)
}

// flagTime is the deadline plus the largest refund that a move still on its
// way could earn, or zero for never.
func (s *State) flagTime() time.Time {
	deadline := s.Deadline()
	if deadline.IsZero() || s.externalEngineToMove() {
		return time.Time{}
	}
	return deadline.Add(s.lagRefund(lagPerMove))
}

// stopClock charges the side to move for its turn and starts a new turn.
func (s *State) stopClock(now time.Time, refund time.Duration) {
	if !s.Time.Timed() {
		return
	}
	if s.ClockRunning() && s.Time.Live() {
		clock := &s.Clocks[s.Turn()]
		refund = min(refund, s.elapsed(now))
		clock.Left = max(clock.Left-s.elapsed(now)+refund, 0)
		clock.LagQuota -= refund
	}
	s.TurnStarted = now
}

// pressClock is stopClock for a move, which earns the increment.
func (s *State) pressClock(now time.Time, refund time.Duration) {
	s.stopClock(now, refund)
	s.renewDays()
	if s.ClockRunning() && s.Time.Live() {
		clock := &s.Clocks[s.Turn()]
		clock.Left += s.Time.Increment
		clock.LagQuota = min(clock.LagQuota+lagQuotaGain, lagQuotaMax)
	}
}

// renewDays gives a new turn all of its days, and its own warning.
func (s *State) renewDays() {
	if s.Time.Days > 0 {
		s.Clocks = [2]Clock{s.Time.newClock(), s.Time.newClock()}
		s.Warned = false
	}
}

// returnIncrement takes away what the move after so many plies earned.
func (s *State) returnIncrement(ply int) {
	if ply < openingPlies {
		return // the clocks had not started
	}
	clock := &s.Clocks[s.mover(ply)]
	clock.Left = max(clock.Left-s.Time.Increment, min(clock.Left, leastAfterTakeback))
}
