package game

import "time"

// LowTime returns how little time the side to move has when it is warned: a quarter
// of its days, but no more than one day. It is 0 unless the clock counts days.
func (t TimeControl) LowTime() time.Duration { return min(time.Duration(t.Days)*day/4, day) }

// warningTime returns when the player to move is to be told that time runs low, or
// zero for never. It is not before TurnStarted, and so not during a holiday.
func (s *State) warningTime() time.Time {
	if s.Warned || s.Time.Days == 0 || s.Opponent != Friend || s.Status() != Playing {
		return time.Time{}
	}
	return s.TurnStarted.Add(max(s.Clocks[s.Turn()].Left-s.Time.LowTime(), 0))
}

// Warn sets Warned, if the time for that has come.
func (g *Game) Warn(now time.Time) {
	if due := g.warningTime(); !due.IsZero() && !now.Before(due) {
		g.Warned = true
		g.changed(now)
	}
}
