package tournamentapi

import (
	"math"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
)

// TournamentSettings are an organiser's choices. A request gives only those that
// are to change, and a reply has them all but an absent clock or start.
type TournamentSettings struct {
	Name        *string              `json:"name,omitempty"`
	Description *string              `json:"description,omitempty"`
	Format      *formatName          `json:"format,omitempty" doc:"Swiss by default. It never changes"`
	Venue       *venueName           `json:"venue,omitempty" doc:"A mixed event's game is online if one of its players is by phone"`
	Rules       *gameapi.RuleSet     `json:"rules,omitempty"`
	Clock       *gameapi.TimeControl `json:"clock,omitempty" doc:"Needed for games on the site. An empty object takes it away"`
	Rated       *bool                `json:"rated,omitempty"`
	Holidays    *bool                `json:"holidays,omitempty" doc:"Players' holidays stop their clocks in turn-based games. Games under way keep their terms"`
	OpenEntry   *bool                `json:"openEntry,omitempty" doc:"Players may enter themselves"`
	CheckIn     *bool                `json:"checkIn,omitempty" doc:"Only those who have checked in are paired"`

	Points    *TournamentPoints `json:"points,omitempty"`
	TieBreaks *[]tieBreakName   `json:"tieBreaks,omitempty" maxItems:"50" doc:"The first decides first"`
	Unplayed  *string           `json:"unplayed,omitempty" enum:"xiangqi,fide" doc:"Whose rule says what unplayed rounds add to a tie-break"`

	Rounds      *int   `json:"rounds,omitempty" doc:"Of a Swiss; a round robin's follow from its entrants"`
	HalfByes    *int   `json:"halfByes,omitempty" doc:"How many rounds of a Swiss a player may miss for a draw's points"`
	Double      *bool  `json:"double,omitempty" doc:"A round robin has two cycles"`
	AllAtOnce   *bool  `json:"allAtOnce,omitempty" doc:"All of a round robin's rounds start together"`
	Length      *int64 `json:"length,omitempty" doc:"Of an arena, in seconds"`
	Streaks     *bool  `json:"streaks,omitempty" doc:"An arena doubles the points after two wins in a row"`
	RematchDays *int   `json:"rematchDays,omitempty" doc:"How long two players on a ladder wait to meet again"`

	StartsAt  *string `json:"startsAt,omitempty" maxLength:"64" doc:"A time as in RFC 3339. An empty text takes it away"`
	Automatic *bool   `json:"automatic,omitempty" doc:"The event starts at startsAt, and each round after the one before"`
	Break     *int64  `json:"break,omitempty" doc:"Seconds from a round's last result to the next automatic round"`
	Interval  *int64  `json:"interval,omitempty" doc:"Seconds between the planned starts of automatic rounds"`
}

// TournamentPoints are what the outcomes score, in whole or half points.
type TournamentPoints struct {
	Win  *float64 `json:"win,omitempty"`
	Draw *float64 `json:"draw,omitempty"`
	Loss *float64 `json:"loss,omitempty"`
	Bye  *float64 `json:"bye,omitempty" doc:"For the player who is left over. It follows a win's points unless it is given"`
}

// over returns the settings with those that are given put in their place.
func (given *TournamentSettings) over(settings tournament.Settings) (tournament.Settings, error) {
	takeText(&settings.Name, given.Name)
	takeText(&settings.Description, given.Description)
	takeText(&settings.Format, given.Format)
	takeText(&settings.Venue, given.Venue)
	takeText(&settings.Rules, given.Rules)
	takeText(&settings.Unplayed, given.Unplayed)
	take(&settings.Rated, given.Rated)
	take(&settings.Holidays, given.Holidays)
	take(&settings.OpenEntry, given.OpenEntry)
	take(&settings.CheckIn, given.CheckIn)
	take(&settings.Rounds, given.Rounds)
	take(&settings.HalfByes, given.HalfByes)
	take(&settings.Double, given.Double)
	take(&settings.AllAtOnce, given.AllAtOnce)
	take(&settings.Streaks, given.Streaks)
	take(&settings.RematchDays, given.RematchDays)
	take(&settings.Automatic, given.Automatic)
	takeSeconds(&settings.Length, given.Length)
	takeSeconds(&settings.Break, given.Break)
	takeSeconds(&settings.Interval, given.Interval)
	if given.Clock != nil {
		settings.Time = given.Clock.Value()
	}
	if given.Points != nil {
		settings.Points = given.Points.over(settings.Points)
	}
	if given.TieBreaks != nil {
		settings.TieBreaks = convertAll[crosstable.TieBreak](*given.TieBreaks)
	}
	var err error
	if given.StartsAt != nil {
		settings.StartsAt, err = parseStart(*given.StartsAt)
	}
	return settings, err
}

func (given *TournamentPoints) over(points crosstable.Points) crosstable.Points {
	if points.Bye == points.Win {
		take(&points.Bye, given.Win)
	}
	take(&points.Win, given.Win)
	take(&points.Draw, given.Draw)
	take(&points.Loss, given.Loss)
	take(&points.Bye, given.Bye)
	return points
}

func parseStart(text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	start, err := time.Parse(time.RFC3339, text)
	// A year outside these is a slip, and some could not be written as JSON.
	if err != nil || start.Year() < 1971 || start.Year() > 2999 {
		return time.Time{}, &tournament.SettingError{Setting: "starts-at"}
	}
	return start.Truncate(time.Millisecond), nil
}

func take[T any](setting, given *T) {
	if given != nil {
		*setting = *given
	}
}

func takeText[T, Given ~string](setting *T, given *Given) {
	if given != nil {
		*setting = T(*given)
	}
}

// takeSeconds keeps a number that would overflow out of range, for the service to refuse.
func takeSeconds(setting *time.Duration, given *int64) {
	if given != nil {
		*setting = time.Duration(min(max(*given, -1), math.MaxInt32)) * time.Second
	}
}

func convertAll[To, From ~string](values []From) []To {
	return viewAll(values, func(value From) To { return To(value) })
}

func viewSettings(s tournament.Settings) TournamentSettings {
	view := TournamentSettings{
		Name:        &s.Name,
		Description: &s.Description,
		Format:      new(formatName(s.Format)),
		Venue:       new(venueName(s.Venue)),
		Rules:       new(gameapi.RuleSet(s.Rules)),
		Clock:       gameapi.TimeControlOf(s.Time),
		Rated:       &s.Rated,
		Holidays:    &s.Holidays,
		OpenEntry:   &s.OpenEntry,
		CheckIn:     &s.CheckIn,
		Points:      &TournamentPoints{Win: &s.Points.Win, Draw: &s.Points.Draw, Loss: &s.Points.Loss, Bye: &s.Points.Bye},
		TieBreaks:   new(convertAll[tieBreakName](s.TieBreaks)),
		Unplayed:    new(string(s.Unplayed)),
		Rounds:      &s.Rounds,
		HalfByes:    &s.HalfByes,
		Double:      &s.Double,
		AllAtOnce:   &s.AllAtOnce,
		Length:      new(int64(s.Length.Seconds())),
		Streaks:     &s.Streaks,
		RematchDays: &s.RematchDays,
		Automatic:   &s.Automatic,
		Break:       new(int64(s.Break.Seconds())),
		Interval:    new(int64(s.Interval.Seconds())),
	}
	if !s.StartsAt.IsZero() {
		view.StartsAt = new(s.StartsAt.UTC().Format(time.RFC3339Nano))
	}
	return view
}
