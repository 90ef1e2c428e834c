package library

import (
	"cmp"
	"context"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Continuation is a move and the games in which it was played.
type Continuation struct {
	Move xiangqi.Move
	Counts
}

// Continuations says what became of a position, by whatever moves it was reached.
type Continuations struct {
	Totals   Counts         // includes games that ended there
	Moves    []Continuation // the most played first
	Examples []Game         // the newest games
}

// Continuations counts each game once for the position, and once for each
// different move that it played there.
func (l *Library) Continuations(ctx context.Context, position xiangqi.Position, filter Filter, examples int) (Continuations, error) {
	if err := l.Refresh(ctx); err != nil {
		return Continuations{}, err
	}
	legal := position.LegalMoves()
	// Any other move, and the end of a game, count towards a first tally that is not shown.
	var places [xiangqi.Squares + 1][xiangqi.Squares]uint8
	for i, move := range legal {
		places[move.From][move.To] = uint8(i + 1)
	}
	var totals tally
	tallies, best := make([]tally, len(legal)+1), newest{limit: examples}

	l.mu.RLock()
	for visit, first := range l.index.positions.visits(position) {
		facts, move := &l.index.facts[visit.slot()], visit.move()
		if !filter.holds(facts) {
			continue
		}
		tallies[places[move.From][move.To]][facts.outcome]++
		if first {
			totals[facts.outcome]++
			best.offer(facts.order())
		}
	}
	l.mu.RUnlock()

	found := Continuations{Totals: totals.counts()}
	for i, move := range legal {
		if counts := tallies[i+1].counts(); counts.Games > 0 {
			found.Moves = append(found.Moves, Continuation{move, counts})
		}
	}
	slices.SortFunc(found.Moves, func(a, b Continuation) int {
		return cmp.Or(cmp.Compare(b.Games, a.Games), cmp.Compare(a.Move.String(), b.Move.String()))
	})
	var err error
	found.Examples, err = l.Games(ctx, best.ids(examples))
	return found, err
}
