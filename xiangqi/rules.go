package xiangqi

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/arbiter"
)

// RuleSet names a way of treating repetition, with its usual move limit. All
// else is the same in each.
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
	// CXA follows the Chinese national rules of 2020. It judges when WXF does,
	// but any mixture of checks, threats of mate and threats to win material
	// loses. Finding those threats takes a search, so a verdict on a repetition
	// can take milliseconds. Its usual move limit is 120.
	CXA RuleSet = "cxa"
)

// RuleSets lists the rule sets, the default first.
func RuleSets() []RuleSet {
	var sets []RuleSet
	for _, set := range arbiter.RuleSets() {
		sets = append(sets, RuleSet(set.Name()))
	}
	return sets
}

// ParseRuleSet reads the name of a rule set, in any letter case.
func ParseRuleSet(name string) (RuleSet, error) {
	var names []string
	for _, set := range RuleSets() {
		if strings.EqualFold(name, string(set)) {
			return set, nil
		}
		names = append(names, string(set))
	}
	return "", fmt.Errorf("%s is not a rule set: use %s", quote(name), joined(names, "or"))
}

// Rules configures a game. The zero value is WXF with the usual move limit.
type Rules struct {
	// Set is WXF if it is none of the named rule sets.
	Set RuleSet
	// MoveLimit is the number of plies without a capture that draws. Each
	// side's checks after its tenth, and the replies to them, do not count;
	// under [CXA] they still count for the other side. Zero means the rule
	// set's usual limit, which is 120 for CXA and otherwise 100. A negative
	// number means no limit.
	MoveLimit int
}

// resolve fills in what the zero values stand for, and finds the rule set's behaviour.
func (r Rules) resolve() (Rules, arbiter.RuleSet) {
	set := arbiter.RuleSetNamed(string(r.Set))
	return Rules{Set: RuleSet(set.Name()), MoveLimit: cmp.Or(r.MoveLimit, set.MoveLimit())}, set
}
