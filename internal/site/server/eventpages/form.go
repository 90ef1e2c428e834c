package eventpages

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/role"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// form is the data of the page that makes or changes an event.
type form struct {
	*tournament.Event // with no ID if it is new

	Formats        []tournament.Format
	Venues         []tournament.Venue
	RuleSets       []xiangqi.RuleSet
	TieBreakOrder  []tieBreakChoice
	UsualTieBreaks map[tournament.Format][]crosstable.TieBreak

	Pace      string              // "live", "turns" or "none"
	Clock     gameapi.TimeControl // with something to start from for the other paces
	Start     int64
	Durations map[string]duration
	Limits    map[string]int
}

type tieBreakChoice struct {
	Name   crosstable.TieBreak
	Chosen bool
}

// duration is a length of time as a count of its largest whole unit, which is in seconds.
type duration struct {
	Count float64
	Unit  int
}

func (l loader) loadNewForm(r *http.Request) (any, error) {
	if !role.IsOrganiser(server.VisitorFrom(r.Context()).User) {
		return nil, server.Refuse(http.StatusForbidden, "club.problem.admins-only")
	}
	return newForm(&tournament.Event{Settings: tournament.DefaultSettings(tournament.Swiss)}), nil
}

func (l loader) loadEditForm(r *http.Request) (any, error) {
	event, err := l.Tournaments.Load(r.Context(), r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	if inCharge, err := l.InCharge(r.Context(), role.Event{ID: event.ID}); !inCharge {
		return nil, cmp.Or[error](err, tournament.ErrNotInCharge)
	}
	return newForm(&event.Event), nil
}

func newForm(event *tournament.Event) form {
	f := form{
		Event:          event,
		Formats:        tournament.Formats(),
		Venues:         tournament.Venues(),
		RuleSets:       xiangqi.RuleSets(),
		UsualTieBreaks: map[tournament.Format][]crosstable.TieBreak{},
		Pace:           "none",
		Clock:          gameapi.TimeControl{Initial: 600, Increment: 5, Days: 3},
		Start:          milliseconds(event.StartsAt),
		Durations: map[string]duration{
			"length":   inLargestUnit(event.Length),
			"break":    inLargestUnit(event.Break),
			"interval": inLargestUnit(event.Interval),
		},
		Limits: map[string]int{
			"Name":        tournament.MaxNameLength,
			"Description": tournament.MaxDescriptionLength,
			"Rounds":      tournament.MaxRounds,
			"Points":      tournament.MaxPoints,
			"RematchDays": tournament.MaxRematchDays,
		},
	}
	if clock := gameapi.TimeControlOf(event.Time); event.Time.Live() {
		clock.Days = f.Clock.Days
		f.Pace, f.Clock = "live", *clock
	} else if clock != nil {
		f.Pace, f.Clock.Days = "turns", clock.Days
	}
	for _, format := range f.Formats {
		f.UsualTieBreaks[format] = tournament.DefaultSettings(format).TieBreaks
	}
	for _, tieBreak := range event.TieBreaks {
		f.TieBreakOrder = append(f.TieBreakOrder, tieBreakChoice{tieBreak, true})
	}
	for _, tieBreak := range crosstable.TieBreaks() {
		if !slices.Contains(event.TieBreaks, tieBreak) {
			f.TieBreakOrder = append(f.TieBreakOrder, tieBreakChoice{tieBreak, false})
		}
	}
	return f
}

func inLargestUnit(length time.Duration) duration {
	for _, unit := range []time.Duration{24 * time.Hour, time.Hour} {
		if length > unit && length%unit == 0 {
			return duration{float64(length / unit), int(unit.Seconds())}
		}
	}
	return duration{length.Minutes(), 60}
}
