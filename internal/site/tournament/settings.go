package tournament

import (
	"math"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Limits on an event.
const (
	MaxNameLength        = 80 // in characters, of an event or an entrant
	MaxDescriptionLength = 2000
	MaxRounds            = 30 // of a Swiss
	MaxPoints            = 10
	MaxRating            = 9999
	MaxArbiters          = 50
	MaxAvoids            = 5000
	MaxRematchDays       = 365
	MaxArenaLength       = 24 * time.Hour
	MaxWait              = 90 * 24 * time.Hour // between rounds
)

// Format is the way in which an event pairs its players.
type Format string

// The formats.
const (
	Swiss      Format = "swiss"
	RoundRobin Format = "round-robin"
	Arena      Format = "arena"
	Ladder     Format = "ladder"
)

// Formats lists every format.
func Formats() []Format { return []Format{Swiss, RoundRobin, Arena, Ladder} }

// InRounds reports whether everybody is paired at once, round by round.
func (f Format) InRounds() bool { return f == Swiss || f == RoundRobin }

// MaxEntrants returns how many may enter an event of the format.
func (f Format) MaxEntrants() int {
	switch f {
	case RoundRobin:
		return 40
	case Swiss:
		return 1000
	default:
		return 2000
	}
}

// Venue says where an event's games are played.
type Venue string

// The venues.
const (
	RealBoards Venue = "real-boards"
	Online     Venue = "online"
	Mixed      Venue = "mixed" // online where one of the two plays by phone
)

// Venues lists every venue.
func Venues() []Venue { return []Venue{RealBoards, Online, Mixed} }

// Settings are what an organiser chooses.
type Settings struct {
	Name        string
	Description string
	Format      Format
	Venue       Venue
	Rules       xiangqi.RuleSet
	Time        game.TimeControl // may be untimed on real boards
	Rated       bool
	Holidays    bool // stop the clocks of turn-based games
	OpenEntry   bool // players may enter themselves
	CheckIn     bool // only those who have checked in are paired

	Points    crosstable.Points
	TieBreaks []crosstable.TieBreak // for events in rounds, the first deciding first
	Unplayed  crosstable.Unplayed

	Rounds      int           // of a Swiss; a round robin's follow from its entrants
	HalfByes    int           // how many rounds a player in a Swiss may miss for a draw's points
	Double      bool          // a round robin has two cycles
	AllAtOnce   bool          // all of a round robin's rounds start together
	Length      time.Duration // of an arena
	Streaks     bool          // an arena doubles the points after two wins in a row
	RematchDays int           // how long two players on a ladder wait to meet again

	// An Automatic event starts at StartsAt. Each later round starts a Break after
	// the last result, but no sooner than its turn if rounds are an Interval apart.
	StartsAt  time.Time
	Automatic bool
	Break     time.Duration
	Interval  time.Duration
}

// DefaultSettings returns the usual settings of a format, on real boards and with no name.
func DefaultSettings(format Format) Settings {
	return Settings{
		Format:      format,
		Venue:       RealBoards,
		Rules:       xiangqi.WXF,
		Rated:       true,
		Holidays:    true,
		OpenEntry:   true,
		Points:      crosstable.XiangqiPoints(),
		TieBreaks:   crosstable.DefaultTieBreaks(format == RoundRobin),
		Unplayed:    crosstable.XiangqiUnplayed,
		Rounds:      5,
		Length:      time.Hour,
		Streaks:     true,
		RematchDays: 14,
		Break:       time.Minute,
	}
}

// SettingError names a setting that is out of range or does not fit the others.
type SettingError struct{ Setting string }

func (e *SettingError) Error() string { return "bad setting: " + e.Setting }

// Tidy cleans the texts and checks the whole. Any error is a *SettingError.
func (s *Settings) Tidy() error {
	name, nameOK := tidyName(s.Name)
	// SQLite would store a NUL, and the site could then never move to PostgreSQL.
	s.Name, s.Description = name, strings.TrimSpace(strings.ReplaceAll(s.Description, "\x00", ""))
	terms := game.Standard()
	terms.Time = s.Time
	onSite := s.Venue != RealBoards
	for _, check := range []struct {
		setting string
		ok      bool
	}{
		{"name", nameOK},
		{"description", utf8.RuneCountInString(s.Description) <= MaxDescriptionLength},
		{"format", slices.Contains(Formats(), s.Format)},
		{"venue", slices.Contains(Venues(), s.Venue)},
		{"rules", slices.Contains(xiangqi.RuleSets(), s.Rules)},
		{"clock", terms.Validate() == nil && (s.Time.Timed() || !onSite)},
		{"arena-clock", s.Format != Arena || s.Time.Days == 0},
		{"points", validPoints(s.Points)},
		{"tie-breaks", validTieBreaks(s.TieBreaks)},
		{"unplayed", s.Unplayed == crosstable.XiangqiUnplayed || s.Unplayed == crosstable.FIDEUnplayed},
		{"rounds", s.Format != Swiss || s.Rounds >= 1 && s.Rounds <= MaxRounds},
		{"half-byes", s.HalfByes >= 0 && s.HalfByes <= MaxRounds},
		{"all-at-once", !s.AllAtOnce || s.Format == RoundRobin && !(onSite && s.Time.Live())},
		{"length", s.Format != Arena || s.Length >= time.Second && s.Length <= MaxArenaLength},
		{"rematch-days", s.RematchDays >= 0 && s.RematchDays <= MaxRematchDays},
		{"break", s.Break >= 0 && s.Break <= MaxWait},
		{"interval", s.Interval >= 0 && s.Interval <= MaxWait},
	} {
		if !check.ok {
			return &SettingError{check.setting}
		}
	}
	return nil
}

// validPoints allows only halves, which add up exactly.
func validPoints(p crosstable.Points) bool {
	for _, value := range []float64{p.Win, p.Draw, p.Loss, p.Bye} {
		if !(value >= 0 && value <= MaxPoints) || math.Mod(value, 0.5) != 0 {
			return false
		}
	}
	return p.Win > p.Loss && p.Win >= p.Draw && p.Draw >= p.Loss && p.Bye <= p.Win
}

func validTieBreaks(order []crosstable.TieBreak) bool {
	for i, tieBreak := range order {
		if !slices.Contains(crosstable.TieBreaks(), tieBreak) || slices.Contains(order[:i], tieBreak) {
			return false
		}
	}
	return true
}

// tidyName puts a name on one line, and reports whether it is fit to show.
func tidyName(typed string) (name string, ok bool) {
	name = strings.Join(strings.Fields(norm.NFC.String(typed)), " ")
	disturbs := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
	visible := func(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.S) }
	return name, utf8.ValidString(name) && utf8.RuneCountInString(name) <= MaxNameLength &&
		strings.ContainsFunc(name, visible) && !strings.ContainsFunc(name, disturbs)
}
