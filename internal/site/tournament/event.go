// Package tournament runs a club's events: Swiss, round robin, arena and ladder,
// on the site or on real boards.
//
// An event stores only its entrants, boards and byes. Standings are always worked
// out from those, so no correction can leave them wrong. Every change locks the
// event's row and raises its version, so any node can carry out any request. A
// method that acts for a user takes that user and checks what they may do.
package tournament

import (
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// ListTopic is announced when an event comes or goes, or changes its name,
// status or number of entrants.
const ListTopic = "tournaments"

// Topic is announced with every change to an event.
func Topic(id string) string { return "tournament:" + id }

// Status is the stage that an event has reached.
type Status string

// The stages of an event.
const (
	Open     Status = "open"
	Running  Status = "running"
	Finished Status = "finished"
)

// Hold is the reason why an automatic event waits for its arbiter.
type Hold string

// The holds. The arbiter's next pairing lifts them.
const (
	HeldByUndo      Hold = "undone"
	HeldByNoPairing Hold = "no-pairing"
)

// Event is an event without its entrants and boards.
type Event struct {
	ID        string
	Version   int64
	CreatedAt time.Time
	Settings
	FirstSide xiangqi.Color // drawn by lot for the first player of a Swiss

	Status    Status
	Round     int  // the latest that is paired
	Draft     bool // that round has not started
	Hold      Hold
	StartedAt time.Time
	ClosedAt  time.Time // set when an arena's time is up or the arbiter ends the event

	// WakeAt is when the event next needs attention unasked, or zero for never.
	// Between the rounds of an automatic event, it is the start of the next.
	WakeAt time.Time

	EntrantCount int
}

// StartedRounds returns how many rounds have started.
func (e *Event) StartedRounds() int {
	if e.Draft {
		return e.Round - 1
	}
	return e.Round
}

// EndsAt returns when an arena that has started ends, and otherwise zero.
func (e *Event) EndsAt() time.Time {
	if e.Format != Arena || e.StartedAt.IsZero() {
		return time.Time{}
	}
	return e.StartedAt.Add(e.Length)
}

func (e *Event) closed() bool { return !e.ClosedAt.IsZero() }

// terms returns those of the event's games in a round, which allow no help.
func (e *Event) terms(round int) game.Terms {
	terms := game.Standard()
	terms.Rules, terms.Time = e.Rules, e.Time
	terms.Origin, terms.Event, terms.Round = game.FromTournament, e.ID, round
	terms.Permissions = game.Permissions{Holidays: e.Holidays && e.Time.Days > 0, NoShow: game.NoShowForfeits}
	if e.Rated {
		terms.MakeRated()
	}
	return terms
}
