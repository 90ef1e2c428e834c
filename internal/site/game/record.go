package game

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/chuhe-xiangqi/chuhe/internal/text/ecco"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const rulesTag = "Rules"

// Record returns the game as a file holds it. Its tags are in English, so that
// a game gives the same record whoever asks.
func (s *State) Record() *record.Game {
	written := record.New(s.Start, s.Moves...)
	written.Result = s.Result
	event := "Casual game"
	if s.Rated {
		event = "Rated game"
	}
	tags := &written.Tags
	tags.Set("Event", cmp.Or(s.EventName, event))
	tags.Set("Site", "Chuhe")
	tags.Set("Date", s.CreatedAt.UTC().Format("2006.01.02"))
	if s.Round > 0 {
		tags.Set("Round", strconv.Itoa(s.Round))
	}
	for side, tag := range [2]string{xiangqi.Red: "Red", xiangqi.Black: "Black"} {
		tags.Set(tag, s.recordedName(s.Seats[side]))
		if rating := s.Seats[side].Rating; rating != 0 {
			tags.Set(tag+"Elo", strconv.Itoa(rating))
		}
	}
	if s.Trouble.EverReplaced {
		tags.Set("StandIn", "Chuhe")
	}
	tags.Set("TimeControl", s.Time.tag())
	if limit := s.Time.MoveLimit; limit > 0 {
		tags.Set("MoveTimeLimit", fmt.Sprintf("%.0f", limit.Seconds()))
	}
	ecco.SetTags(written, i18n.English())
	tags.Set("Handicap", string(s.Handicap))
	tags.Set(rulesTag, string(s.Rules))
	tags.Set("Termination", string(s.Reason))
	tags.Set("GameId", s.ID)
	return written
}

// RecordedRules returns the rule set that a record names. Other programs may use
// the tag in their own way, so anything else gives "", which stands for the default.
func RecordedRules(written *record.Game) xiangqi.RuleSet {
	set, _ := xiangqi.ParseRuleSet(written.Tags.Get(rulesTag))
	return set
}

func (s *State) recordedName(seat Seat) string {
	switch {
	case seat.Computer && s.Engine != "":
		return s.Engine
	case seat.Computer && s.FullStrength():
		return "Chuhe full strength"
	case seat.Computer:
		return fmt.Sprintf("Chuhe level %d", s.Level)
	case seat.Label != "":
		return seat.Label
	case seat.Taken() && seat.Name == "":
		return "Guest"
	default:
		return seat.Name
	}
}

// tag returns PGN's form of the time control, which has no room for a move limit.
func (t TimeControl) tag() string {
	switch {
	case t.Live():
		return fmt.Sprintf("%.0f+%.0f", t.Initial.Seconds(), t.Increment.Seconds())
	case t.Timed():
		return fmt.Sprintf("1/%.0f", t.newClock().Left.Seconds())
	default:
		return ""
	}
}
