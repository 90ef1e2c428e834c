package club

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"
	"unicode"

	"github.com/chuhe-xiangqi/chuhe/internal/site/namelist"
)

// PlannedName is a name from a list, and the account that it could have.
type PlannedName struct {
	Line   int    `json:"line"`
	Listed string `json:"listed" doc:"As the list has it"`
	Name   string `json:"name" doc:"A free name that is as near to that as the rules allow"`
	Clash  string `json:"clash,omitempty" enum:"member,repeat,taken" doc:"Why the name has a number: a member has it, the list has it higher up, or it looks like one that is taken"`
	Member string `json:"member,omitempty" doc:"The member who has it, unless that is an organiser"`
}

// PlanNames finds a free name for each person in a list. It changes nothing.
func (m *CardMaker) PlanNames(ctx context.Context, entries []namelist.Entry) ([]PlannedName, error) {
	plan := make([]PlannedName, len(entries))
	claimed, listed := nameSet{}, nameSet{}
	for i, entry := range entries {
		planned := PlannedName{Line: entry.Line, Listed: entry.Name, Name: fitName(entry.Name, "")}
		wanted, err := parseName(planned.Name)
		if err == nil {
			err = m.club.claimName(ctx, claimed, wanted)
		}
		if errors.Is(err, ErrNameTaken) {
			err = m.describeClash(ctx, &planned, listed)
		}
		if err != nil {
			return nil, &NameError{entry.Name, err}
		}
		listed.add(describeName(planned.Name))
		plan[i] = planned
	}
	// Numbers are given out last, so that none takes a name from further down the list.
	lastNumbers := map[string]int{}
	for i := range plan {
		if plan[i].Clash != "" {
			var err error
			if plan[i].Name, err = m.club.numberName(ctx, plan[i].Name, claimed, lastNumbers); err != nil {
				return nil, err
			}
		}
	}
	return plan, nil
}

func (m *CardMaker) describeClash(ctx context.Context, planned *PlannedName, listed nameSet) error {
	if listed.has(describeName(planned.Name)) {
		planned.Clash = "repeat"
		return nil
	}
	member, err := m.club.Member(ctx, planned.Name)
	if err == nil {
		err = m.requireSponsored(ctx, m.club.db, member.ID)
	}
	if errors.Is(err, ErrNoPlayer) || errors.Is(err, ErrNotSponsored) {
		planned.Clash = "taken"
		return nil
	}
	planned.Clash = "member"
	if !member.Admin {
		planned.Member = member.Name
	}
	return err
}

// numberName claims the first free name of the form "Name 2".
func (c *Club) numberName(ctx context.Context, base string, claimed nameSet, lastNumbers map[string]int) (string, error) {
	key := NameKey(base)
	for {
		lastNumbers[key] = cmp.Or(lastNumbers[key], 1) + 1
		wanted := describeName(fitName(base, " "+strconv.Itoa(lastNumbers[key])))
		if err := c.claimName(ctx, claimed, wanted); !errors.Is(err, ErrNameTaken) {
			return wanted.text, err
		}
	}
}

// fitName puts spaces for the characters that a name cannot hold, and cuts it short
// enough to take the suffix.
func fitName(listed, suffix string) string {
	text := []rune(normaliseName(strings.Map(fitCharacter, normaliseName(listed))))
	return strings.TrimSpace(string(text[:min(len(text), MaxNameLength-len(suffix))])) + suffix
}

func fitCharacter(r rune) rune {
	switch {
	case isAlphanumeric(r), unicode.In(r, unicode.Mn, unicode.Mc), isInvisible(r), strings.ContainsRune(namePunctuation, r):
		return r
	case unicode.Is(unicode.Pd, r):
		return '-'
	case r == '•', r == '‧':
		return '·'
	default:
		return ' '
	}
}

// nameSet holds names by all that makes them unique.
type nameSet map[[2]string]bool

func (n name) identities() [3][2]string {
	return [3][2]string{{"key", n.key}, {"lower", n.lowerShape}, {"written", n.writtenShape}}
}

func (s nameSet) add(n name) {
	for _, identity := range n.identities() {
		s[identity] = true
	}
}

func (s nameSet) has(n name) bool {
	identities := n.identities()
	return s[identities[0]] || s[identities[1]] || s[identities[2]]
}

// claimName adds a name to the set, unless the set or a member has it.
func (c *Club) claimName(ctx context.Context, claimed nameSet, wanted name) error {
	if claimed.has(wanted) {
		return ErrNameTaken
	}
	if err := c.requireFreeName(ctx, wanted); err != nil {
		return err
	}
	claimed.add(wanted)
	return nil
}
