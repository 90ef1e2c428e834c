package tournament

import (
	"cmp"
	"slices"

	"golang.org/x/text/cases"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// Withdrawal says why an entrant is no longer paired. It is empty for one who is.
type Withdrawal string

// The withdrawals. A player may come back alone from the first two.
const (
	ByChoice  Withdrawal = "own"
	ByNoShow  Withdrawal = "no-show"
	ByArbiter Withdrawal = "arbiter"
)

// Entrant is one player in one event.
type Entrant struct {
	ID         int64
	Name       string // empty once the account is closed
	Rating     int    // for seeding; 0 when there is none
	Number     int    // the starting number, or 0 for one who is not in the table
	CheckedIn  bool
	ByPhone    bool // plays on the site in a mixed event
	Withdrawal Withdrawal

	User    int64
	Member  string // the account's name; empty for a guest or a stand-in
	StandIn bool   // has no account, and can be tied to a member
	Gone    bool   // banned, or the account is closed

	// Active reports whether the entrant would be paired now.
	Active bool

	storedNumber int
}

func (e *Event) admits(entrant *Entrant) bool {
	return entrant.Withdrawal == "" && !entrant.Gone &&
		(entrant.CheckedIn || !e.CheckIn) && !(entrant.StandIn && e.Venue == Online)
}

// nameKey is the same for names that a reader would take for the same.
func nameKey(name string) string { return norm.NFKC.String(cases.Fold().String(name)) }

// seed gives the entrants, who come in the order of entry, their starting
// numbers, and returns them in that order with the unnumbered last.
//
// A number that a pairing has fixed keeps its order among the others. Somebody
// who has never been ready to play gets none, and so cannot affect a tie-break.
func (e *Event) seed(entrants []*Entrant) []*Entrant {
	var fixed, arriving, absent []*Entrant
	for _, entrant := range entrants {
		entrant.Active = e.admits(entrant)
		switch {
		case !e.Format.InRounds():
			fixed = append(fixed, entrant)
		case entrant.storedNumber > 0 && (entrant.Active || e.Round > 0):
			fixed = append(fixed, entrant)
		case entrant.Active:
			arriving = append(arriving, entrant)
		default:
			absent = append(absent, entrant)
		}
	}
	slices.SortStableFunc(fixed, func(a, b *Entrant) int { return cmp.Compare(a.storedNumber, b.storedNumber) })

	var seeded []*Entrant
	if e.Format == RoundRobin && e.Round > 0 {
		// The tables are fixed, so the only place is that of the rest day.
		places := min(len(fixed)%2, len(arriving))
		seeded, absent = append(fixed, arriving[:places]...), append(absent, arriving[places:]...)
	} else {
		seeded = mergeByRating(fixed, arriving)
	}
	for i, entrant := range seeded {
		entrant.Number = i + 1
	}
	for _, entrant := range absent {
		entrant.Active = false
	}
	return append(seeded, absent...)
}

func mergeByRating(fixed, arriving []*Entrant) []*Entrant {
	if len(arriving) == 0 {
		return fixed
	}
	alphabet := collate.New(language.Und)
	compare := func(a, b *Entrant) int {
		if a.Rating != b.Rating {
			return cmp.Compare(b.Rating, a.Rating)
		}
		return alphabet.CompareString(a.Name, b.Name)
	}
	slices.SortStableFunc(arriving, compare)
	merged := make([]*Entrant, 0, len(fixed)+len(arriving))
	for _, entrant := range arriving {
		for len(fixed) > 0 && compare(fixed[0], entrant) <= 0 {
			merged, fixed = append(merged, fixed[0]), fixed[1:]
		}
		merged = append(merged, entrant)
	}
	return append(merged, fixed...)
}
