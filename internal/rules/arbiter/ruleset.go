package arbiter

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/cxa"
)

// RuleSet is the number of a row in the table of rule sets. The zero value is
// the default one. Callers ask it what to do, and never which one it is.
type RuleSet uint8

// behaviour is everything in which rule sets differ. A rule set may end the
// game once a repetition is complete, or refuse the move that would complete a
// forbidden one. It does neither unless its row says so.
type behaviour struct {
	name      string
	moveLimit int
	// countsPerSide is the Chinese way of leaving checks out of the move limit.
	countsPerSide bool

	// completed judges a repetition that ends the game, and warning foretells
	// that ruling after one lap. label and attackers explain either. All are nil
	// if repetition plays on.
	completed func(History, *board.Position, *cxa.Memo) (ruling Ruling, repeated bool)
	warning   func(h History, p *board.Position, since int, memo *cxa.Memo) Ruling
	label     func(r *rewinder, lapPlies int, memo *cxa.Memo) cxa.Label
	attackers func(History, *board.Position, Ruling, *cxa.Memo) board.Bitboard

	// refusedOccurrence is the occurrence of a position that a perpetual check
	// may not produce, or zero. With refusesShuttle, neither may a chase by
	// one piece that shuttles between two points.
	refusedOccurrence int
	refusesShuttle    bool

	// forecast runs inside the search, so it must be cheap and allocate nothing.
	forecast func(h History, p *board.Position, since int) Ruling
}

var behaviours = [...]behaviour{
	{
		name:      "wxf",
		moveLimit: 100,
		completed: History.judgeThreefold,
		warning: func(h History, p *board.Position, since int, _ *cxa.Memo) Ruling {
			return h.judgeLap(p, since)
		},
		label:     worldLabel,
		attackers: History.chasers,
		forecast:  History.judgeLap,
	},
	{
		name:              "casual",
		moveLimit:         100,
		refusedOccurrence: 4,
		refusesShuttle:    true,
		forecast:          History.judgeLapByChecks,
	},
	{
		name:              "checks-only",
		moveLimit:         100,
		refusedOccurrence: 3,
		forecast:          History.judgeLapByChecks,
	},
	{
		name:          "cxa",
		moveLimit:     120,
		countsPerSide: true,
		completed:     History.judgeAttacksThreefold,
		warning:       History.judgeAttacks,
		label:         chineseLabel,
		attackers:     History.attackers,
		forecast:      History.guessAttacks,
	},
}

// RuleSets lists the rule sets, the default first.
func RuleSets() []RuleSet {
	sets := make([]RuleSet, len(behaviours))
	for i := range sets {
		sets[i] = RuleSet(i)
	}
	return sets
}

// RuleSetNamed returns the rule set of that name, or else the default one.
func RuleSetNamed(name string) RuleSet {
	row := slices.IndexFunc(behaviours[:], func(b behaviour) bool { return b.name == name })
	return RuleSet(max(row, 0))
}

// Name returns the name by which users choose the rule set.
func (s RuleSet) Name() string { return behaviours[s].name }

// MoveLimit returns the number of counted plies without a capture that draws.
func (s RuleSet) MoveLimit() int { return behaviours[s].moveLimit }

// RefusesMoves reports whether [RuleSet.Forbidden] can ever find an offence.
func (s RuleSet) RefusesMoves() bool { return behaviours[s].refusedOccurrence > 0 }

// Forbidden judges the last move, which produced p. The offence is Harmless
// unless the rule set refuses that move.
func (s RuleSet) Forbidden(h History, p *board.Position) Ruling {
	if !s.RefusesMoves() {
		return Ruling{}
	}
	return h.forbidden(p, &behaviours[s])
}

// Completed judges the current position p if a repetition ends the game there.
// The memo is the game's own. With none, a rule set that has to search for
// threats only guesses at them, which is quick and allocates nothing.
func (s RuleSet) Completed(h History, p *board.Position, memo *cxa.Memo) (ruling Ruling, over bool) {
	if judge := behaviours[s].completed; judge != nil {
		return judge(h, p, memo)
	}
	return Ruling{}, false
}

// Warning returns the ruling that would end the game if the moves since the
// current position p last stood were played once more.
func (s RuleSet) Warning(h History, p *board.Position, memo *cxa.Memo) (ruling Ruling, warned bool) {
	judge, since := behaviours[s].warning, h.Previous(len(h)-1)
	if judge == nil || since < 0 {
		return Ruling{}, false
	}
	return judge(h, p, since, memo), true
}

// Culprits returns where the pieces that committed a ruling's offence stand in
// the current position p. It explains no chase that [RuleSet.Forbidden] found.
func (s RuleSet) Culprits(h History, p *board.Position, ruling Ruling, memo *cxa.Memo) board.Bitboard {
	if ruling.Offence == PerpetualCheck {
		return h.checkers(p, ruling)
	}
	return behaviours[s].attackers(h, p, ruling, memo)
}

// Forecast tells a search how the game ends if both sides keep repeating the
// moves made since the current position p last stood at index since.
func (s RuleSet) Forecast(h History, p *board.Position, since int) Ruling {
	return behaviours[s].forecast(h, p, since)
}
