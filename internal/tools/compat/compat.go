// Package compat tells whether programs written against a release still work.
//
// It describes each interface as lines of "subject: claim". A baseline is those
// lines as they were at a release. Most claims offer something, and must never go.
// A claim that begins with "requires" asks something of the caller, and must never
// be added to an old subject, or made stricter.
package compat

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

const (
	separator = ": "
	and       = "; " // joins a second offer to a line, which then keeps the first too
	requires  = "requires "
	atMost    = requires + "at most "
	atLeast   = requires + "at least "
)

// Surface is the description of one interface.
type Surface struct{ facts map[string]fact }

type fact struct {
	subject, claim string

	// partner is a second subject. A requirement binds only callers who use both.
	partner string
}

func (s *Surface) add(f fact) {
	if s.facts == nil {
		s.facts = map[string]fact{}
	}
	s.facts[f.subject+separator+f.claim] = f
}

func (s *Surface) note(subject, format string, args ...any) {
	s.add(fact{subject: subject, claim: fmt.Sprintf(format, args...)})
}

// Baseline returns the sorted lines.
func (s *Surface) Baseline() string {
	return strings.Join(slices.Sorted(maps.Keys(s.facts)), "\n") + "\n"
}

// Breaks lists the changes since the baseline that could break a caller.
func (s *Surface) Breaks(baseline string) []string {
	var breaks []string
	holds := map[string]bool{}
	for line := range s.facts {
		first, _, _ := strings.Cut(line, and)
		holds[line], holds[first] = true, true
	}
	promised := map[string][]string{}
	for line := range strings.Lines(baseline) {
		line = strings.TrimRight(line, "\r\n")
		subject, claim, found := strings.Cut(line, separator)
		if !found {
			continue
		}
		promised[subject] = append(promised[subject], claim)
		if !holds[line] && !strings.HasPrefix(claim, requires) {
			breaks = append(breaks, "no longer true: "+line)
		}
	}
	for _, line := range slices.Sorted(maps.Keys(s.facts)) {
		now := s.facts[line]
		before := promised[now.subject]
		bindsOldCallers := before != nil && (now.partner == "" || promised[now.partner] != nil)
		isCovered := slices.ContainsFunc(before, func(old string) bool { return implies(old, now.claim) })
		if strings.HasPrefix(now.claim, requires) && bindsOldCallers && !isCovered {
			breaks = append(breaks, "newly required: "+line)
		}
	}
	return breaks
}

// implies reports whether a caller who meets the old requirement meets the new.
func implies(old, current string) bool {
	if before, after, ok := bounds(atMost, old, current); ok {
		return after >= before
	}
	if before, after, ok := bounds(atLeast, old, current); ok {
		return after <= before
	}
	return old == current
}

// bounds reads the numbers of two limits of one kind and unit, such as
// "requires at most 20 characters".
func bounds(kind, old, current string) (before, after float64, ok bool) {
	if !strings.HasPrefix(old, kind) || !strings.HasPrefix(current, kind) {
		return 0, 0, false
	}
	oldNumber, oldUnit, _ := strings.Cut(old[len(kind):], " ")
	number, unit, _ := strings.Cut(current[len(kind):], " ")
	before, oldErr := strconv.ParseFloat(oldNumber, 64)
	after, err := strconv.ParseFloat(number, 64)
	return before, after, oldErr == nil && err == nil && unit == oldUnit
}
