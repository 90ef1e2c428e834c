package game

import (
	"time"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// leastAfterHoliday is what a stopped clock is topped up to, so that a player who
// comes back has time to move in all of their games.
const leastAfterHoliday = time.Hour

// Holiday is a player's absence, as each game that it pauses keeps it. The zero
// value is no holiday.
type Holiday struct {
	Until     time.Time
	Automatic bool // it began in place of a loss on time, and ends with the player's next move
}

// Covers reports whether the holiday still lasts at the given time.
func (h Holiday) Covers(now time.Time) bool { return now.Before(h.Until) }

// Pausable reports whether a player's holiday stops their clock in this game.
func (s *State) Pausable() bool {
	return s.Permissions.Holidays && s.Time.Days > 0 && s.Status() == Playing
}

// Paused reports whether the side to move is on holiday.
func (s *State) Paused(now time.Time) bool { return s.Holidays[s.Turn()].Covers(now) }

// NeedsHoliday reports whether only a holiday can now save the player to move from
// losing on time to another person.
func (s *State) NeedsHoliday(now time.Time) bool {
	onlyAborts := s.opening() && s.Permissions.NoShow == NoShowAborts
	return s.Pausable() && s.Opponent == Friend && !onlyAborts && !now.Before(s.Deadline())
}

// SetHoliday starts or changes the user's holiday, or ends it if given the zero value.
func (s *State) SetHoliday(user int64, holiday Holiday, now time.Time) {
	if !s.Pausable() {
		return
	}
	before := s.Holidays
	for _, side := range Sides {
		if s.Seats[side].User == user {
			s.setHoliday(side, holiday, now)
		}
	}
	if s.Holidays != before {
		s.changed(now)
	}
}

func (s *State) setHoliday(side xiangqi.Color, holiday Holiday, now time.Time) {
	if side == s.Turn() && holiday != s.Holidays[side] {
		left := s.TimeLeft(side, now)
		if holiday.Covers(now) {
			left = max(left, leastAfterHoliday)
		}
		s.Clocks[side].Left, s.TurnStarted = left, now
	}
	s.Holidays[side] = holiday
}

// observeHolidays forgets the holidays that are over, and has the turn of an absent
// player start when they are back. Deadline, and the refund after an outage, thus
// need to know nothing of holidays.
func (s *State) observeHolidays(now time.Time) {
	for _, side := range Sides {
		if !s.Holidays[side].Covers(now) || s.Over() {
			s.Holidays[side] = Holiday{}
		}
	}
	if s.Paused(now) {
		s.TurnStarted = s.Holidays[s.Turn()].Until
	}
}
