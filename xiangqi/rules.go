package xiangqi

import (
	"fmt"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/arbiter"
)

// RuleSet names a way of treating repetition. All else is the same in each.
type RuleSet string

// The rule sets.
const (
	// WXF follows the World Xiangqi Federation. When a position stands for the
	// third time, a side that checked or chased throughout loses; otherwise the
	// game is drawn.
	WXF RuleSet = "wxf"
	// Casual refuses the move of a perpetual check, or of a perpetual chase by
	// one shuttling piece, that would produce a position for the fourth time.
	// Other repetition plays on.
	Casual RuleSet = "casual"
	// ChecksOnly refuses the move of a perpetual check that would produce a
	// position for the third time. Other repetition plays on.
	ChecksOnly RuleSet = "checks-only"
)

// RuleSets lists the rule sets, the default first.
func RuleSets() []RuleSet { return []RuleSet{WXF, Casual, ChecksOnly} }

// ParseRuleSet reads the name of a rule set, in any letter case.
func ParseRuleSet(name string) (RuleSet, error) {
	for _, set := range RuleSets() {
		if strings.EqualFold(name, string(set)) {
			return set, nil
		}
	}
	return "", fmt.Errorf("%s is not a rule set: use wxf, casual or checks-only", quote(name))
}

// Rules configures a game. The zero value is WXF with the usual move limit.
type Rules struct {
	// Set is WXF if it is none of the named rule sets.
	Set RuleSet
	// MoveLimit is the number of plies without a capture that draws. Each
	// side's checks after its tenth, and the replies to them, do not count.
	// Zero means 100, and a negative number means no limit.
	MoveLimit int
}

// withDefaults fills in what the zero values stand for.
func (r Rules) withDefaults() Rules {
	if r.Set != Casual && r.Set != ChecksOnly {
		r.Set = WXF
	}
	if r.MoveLimit == 0 {
		r.MoveLimit = arbiter.DefaultMoveLimit
	}
	return r
}
