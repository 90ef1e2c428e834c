// Package explorer says what the library's games played in a position, and
// names the opening.
package explorer

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const exampleGames = 6

// View is what the explorer shows of one position.
type View struct {
	Position xiangqi.Position
	Opening  *Opening // nil if it has no name
	Totals   library.Counts
	Moves    []Move
	Examples []library.Game
}

// Move is a continuation, with the opening that it begins, if any.
type Move struct {
	library.Continuation
	Opening *Opening
}

// Explore looks up the position at the end of a line, whose moves are checked.
func Explore(ctx context.Context, games *library.Library, line library.Line, filter library.Filter) (view View, err error) {
	view.Position = line.Start
	for _, move := range line.Moves {
		if view.Position, err = view.Position.Play(move); err != nil {
			return view, err
		}
	}
	found, err := games.Continuations(ctx, view.Position, filter, exampleGames)
	if err != nil {
		return view, err
	}
	view.Totals, view.Examples, view.Opening = found.Totals, found.Examples, OpeningOf(line)
	if view.Opening == nil && len(found.Examples) > 0 {
		// A bare position takes its name from the way that a game reached it.
		example := found.Examples[0].Line
		example.Moves = example.Moves[:max(example.PlyOf(view.Position), 0)]
		view.Opening = OpeningOf(example)
	}
	for _, continuation := range found.Moves {
		next, _ := view.Position.Play(continuation.Move)
		move := Move{Continuation: continuation}
		if opening := openingAt(next); opening != view.Opening {
			move.Opening = opening
		}
		view.Moves = append(view.Moves, move)
	}
	return view, nil
}
