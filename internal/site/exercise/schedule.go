package exercise

import "time"

const (
	day = 24 * time.Hour

	relearnAfter = 10 * time.Minute
	maxInterval  = 365 * day

	// headStart lets somebody who practises each evening come a little earlier than yesterday.
	headStart = 4 * time.Hour
)

// Schedule says when a spaced item should be practised again.
type Schedule struct {
	Due      time.Time     // zero until the item has been tried
	Interval time.Duration // whole days; zero while it is being learnt
}

// IsDue reports whether an item that has been tried should be practised now.
func (s Schedule) IsDue(now time.Time) bool { return !s.Due.IsZero() && !s.Due.After(now) }

// lapsed is the schedule after a slip or help.
func lapsed(now time.Time) Schedule { return Schedule{Due: now.Add(relearnAfter)} }

// recalled is the schedule after a clean solve. One that comes early proves
// little, and changes nothing.
func (s Schedule) recalled(now time.Time) Schedule {
	if s.Due.After(now) {
		return s
	}
	interval := min(max((s.Interval*5/2).Round(day), day), maxInterval)
	return Schedule{Due: now.Add(interval - headStart), Interval: interval}
}
