package eventpages

import (
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
)

// summary is what an event's heading, and its card in a list, say of it. Times are
// Unix milliseconds, or 0 for none, and the browser puts them into words.
type summary struct {
	ID, Name, Description string
	Format                tournament.Format
	Venue                 tournament.Venue
	Status                tournament.Status
	Clock                 *gameapi.TimeControl
	Rated                 bool
	NoHolidays            bool // in games where they would matter
	Entrants              int
	Round, Rounds         int
	Date                  int64 // when it starts, or once it is over, when it started

	Awaited   string // what the countdown leads to: "start", "round" or "end"
	AwaitedAt int64
}

func summarise(event *tournament.Event) summary {
	s := summary{
		ID:          event.ID,
		Name:        event.Name,
		Description: event.Description,
		Format:      event.Format,
		Venue:       event.Venue,
		Status:      event.Status,
		Clock:       gameapi.TimeControlOf(event.Time),
		Rated:       event.Rated,
		NoHolidays:  event.Time.Days > 0 && !event.Holidays,
		Entrants:    event.EntrantCount,
		Round:       event.Round,
	}
	if event.Format.InRounds() {
		s.Rounds = event.Rounds
	}
	switch {
	case event.Status == tournament.Running && event.Format == tournament.Arena:
		s.Awaited, s.AwaitedAt = "end", milliseconds(event.EndsAt())
	case event.Status == tournament.Running:
		s.Awaited, s.AwaitedAt = "round", milliseconds(event.WakeAt)
	case event.Status == tournament.Open:
		s.Awaited, s.AwaitedAt = "start", milliseconds(event.WakeAt)
		s.Date = milliseconds(event.StartsAt)
	default:
		s.Date = milliseconds(event.StartedAt)
	}
	return s
}

func milliseconds(moment time.Time) int64 {
	if moment.IsZero() {
		return 0
	}
	return moment.UnixMilli()
}

// player is an entrant as a row names them. One with no ID is nobody.
type player struct {
	ID             int64
	Name           string
	Rating, Number int
}

func playerOf(entrant *tournament.Entrant) player {
	if entrant == nil {
		return player{}
	}
	return player{ID: entrant.ID, Name: entrant.Name, Rating: entrant.Rating, Number: entrant.Number}
}

func mapAll[From, To any](values []From, convert func(From) To) []To {
	converted := make([]To, len(values))
	for i, value := range values {
		converted[i] = convert(value)
	}
	return converted
}
