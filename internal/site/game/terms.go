package game

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// MaxLevel is the computer's strongest level, which is well below its full strength.
const MaxLevel = 10

// Terms are what the players agree on before a game.
type Terms struct {
	Opponent Opponent
	Level    int    // of the computer; 0 for full strength
	Engine   string // the external engine that is the computer, or empty
	Rules    xiangqi.RuleSet
	Start    xiangqi.Position
	Handicap Handicap // names the odds in Start, if any
	Time     TimeControl
	Rated    bool // set by MakeRated

	Origin      Origin
	Permissions Permissions
	RealBoard   bool // played in a room, and entered here afterwards

	Event string // the ID of the event that the game belongs to, or empty
	Round int    // of the event; 0 if it has no rounds
}

// Speed returns the class in which the game is rated and counted.
func (t *Terms) Speed() Speed {
	if t.RealBoard {
		return OnRealBoard
	}
	return t.Time.Speed()
}

// Standard returns the terms of an untimed casual game between two people, who
// meet by link and may use any help.
func Standard() Terms {
	return Terms{
		Opponent:    Friend,
		Rules:       xiangqi.WXF,
		Start:       xiangqi.Start(),
		Origin:      FromLink,
		Permissions: Permissions{Hints: true, Takebacks: true, Abort: true, EngineHelp: true, Holidays: true, NoShow: NoShowAborts},
	}
}

// Validate returns a Refusal unless a game can be played on these terms.
func (t *Terms) Validate() error {
	switch {
	case t.Opponent != Friend && t.Opponent != Computer && t.Opponent != Self:
		return ErrBadTerms
	case !slices.Contains(xiangqi.RuleSets(), t.Rules):
		return ErrBadTerms
	case !slices.Contains(origins, t.Origin):
		return ErrBadTerms
	case t.Permissions.NoShow != NoShowAborts && t.Permissions.NoShow != NoShowForfeits:
		return ErrBadTerms
	case (t.Rated || t.RealBoard) && t.Opponent != Friend:
		return ErrBadTerms
	case t.Rated && t.Permissions.anyHelp():
		return ErrBadTerms // the ratings measure unaided play
	case t.Opponent == Computer && (t.Level < 0 || t.Level > MaxLevel):
		return ErrBadTerms
	case t.Engine != "" && !t.FullStrength():
		return ErrBadTerms
	case !t.Time.valid():
		return ErrBadClock
	}
	board := xiangqi.NewGame(t.Start, xiangqi.Rules{Set: t.Rules})
	if board.Verdict().Result != xiangqi.Ongoing {
		return ErrPositionOver
	}
	return nil
}

// FromStandardStart reports whether the game begins from the usual position.
func (t *Terms) FromStandardStart() bool {
	start := xiangqi.Start()
	return t.Start.Setup() == start.Setup()
}
