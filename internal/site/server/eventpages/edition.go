package eventpages

import (
	"sync"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
)

// Edition is one version of an event, indexed once so that no viewer has to search it.
type Edition struct {
	*tournament.Snapshot
	index func() *editionIndex
}

type editionIndex struct {
	standings map[int64]*tournament.Standing
	pending   []*tournament.Board
	pendingOf map[int64][]*tournament.Board
}

func newEdition(event *tournament.Snapshot) *Edition {
	return &Edition{Snapshot: event, index: sync.OnceValue(func() *editionIndex {
		index := &editionIndex{
			standings: map[int64]*tournament.Standing{},
			pending:   event.PendingBoards(),
			pendingOf: map[int64][]*tournament.Board{},
		}
		for _, standing := range event.Standings() {
			index.standings[standing.Entrant.ID] = standing
		}
		for _, board := range index.pending {
			for _, player := range board.Players {
				index.pendingOf[player] = append(index.pendingOf[player], board)
			}
		}
		return index
	})}
}

// StandingOf returns an entrant's standing, or nil for one who is not in the table.
func (e *Edition) StandingOf(entrant int64) *tournament.Standing {
	return e.index().standings[entrant]
}
