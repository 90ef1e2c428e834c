package eventpages

import (
	"slices"
	"sync"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
)

// Edition is one version of an event, indexed once so that no viewer has to search it.
type Edition struct {
	*tournament.Snapshot
	index  func() *editionIndex
	byName func() []*tournament.Entrant
}

type editionIndex struct {
	standings map[int64]*tournament.Standing
	pending   []*tournament.Board
	pendingOf map[int64][]*tournament.Board
	byesOf    map[int64][]tournament.Bye
	standIns  int
}

func newEdition(event *tournament.Snapshot) *Edition {
	return &Edition{
		Snapshot: event,
		index:    sync.OnceValue(func() *editionIndex { return indexEvent(event) }),
		byName:   sync.OnceValue(func() []*tournament.Entrant { return sortByName(event.Entrants) }),
	}
}

func indexEvent(event *tournament.Snapshot) *editionIndex {
	index := &editionIndex{
		standings: map[int64]*tournament.Standing{},
		pending:   event.PendingBoards(),
		pendingOf: map[int64][]*tournament.Board{},
		byesOf:    map[int64][]tournament.Bye{},
	}
	for _, standing := range event.Standings() {
		index.standings[standing.Entrant.ID] = standing
	}
	for _, board := range index.pending {
		for _, player := range board.Players {
			index.pendingOf[player] = append(index.pendingOf[player], board)
		}
	}
	for _, bye := range event.Byes {
		index.byesOf[bye.Entrant] = append(index.byesOf[bye.Entrant], bye)
	}
	for _, entrant := range event.Entrants {
		if entrant.StandIn {
			index.standIns++
		}
	}
	return index
}

func sortByName(entrants []*tournament.Entrant) []*tournament.Entrant {
	alphabet := collate.New(language.Und, collate.Numeric)
	return slices.SortedStableFunc(slices.Values(entrants), func(a, b *tournament.Entrant) int {
		return alphabet.CompareString(a.Name, b.Name)
	})
}

// StandingOf returns an entrant's standing, or nil for one who is not in the table.
func (e *Edition) StandingOf(entrant int64) *tournament.Standing {
	return e.index().standings[entrant]
}

// takesNewcomers reports whether there is a place for one more. Once a round robin
// has begun, the only one is that of the rest day.
func (e *Edition) takesNewcomers() bool {
	tablesFixed := e.Format == tournament.RoundRobin && e.Round > 0 && len(e.Standings())%2 == 0
	return e.Status != tournament.Finished && !tablesFixed && e.EntrantCount < e.Format.MaxEntrants()
}

// takesPairings reports whether an arbiter can put two players at a board.
func (e *Edition) takesPairings() bool {
	return e.ClosedAt.IsZero() && e.Status != tournament.Open
}
