// Package explorer says what the library's games played in a position, and
// names the opening.
package explorer

import (
	"context"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/text/ecco"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const exampleGames = 6

// View is what the explorer shows of one position.
type View struct {
	Position xiangqi.Position
	Opening  ecco.Code
	Totals   library.Counts
	Moves    []Move
	Examples []library.Game
}

// Move is a continuation, with the opening that it begins, if any.
type Move struct {
	library.Continuation
	Opening ecco.Code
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
	way := wayTo(view.Position, line, found.Examples)
	view.Totals, view.Examples, view.Opening = found.Totals, found.Examples, way.Opening()
	for _, continuation := range found.Moves {
		move := Move{Continuation: continuation}
		next := library.Line{Start: way.Start, Moves: append(slices.Clip(way.Moves), move.Move)}
		if next.Opening() != view.Opening {
			move.Opening = next.Opening()
		}
		view.Moves = append(view.Moves, move)
	}
	return view, nil
}

// wayTo returns the moves that name a position. One that was not reached from the
// standard start borrows those of a main opening, or of the newest example that has any.
func wayTo(position xiangqi.Position, asked library.Line, examples []library.Game) library.Line {
	if asked.Start.Hash() == xiangqi.Start().Hash() {
		return asked
	}
	if line, found := systemsByPosition()[position.Hash()]; found {
		return line
	}
	for _, game := range examples {
		if ply := game.PlyOf(position); ply >= 0 && game.Opening() != "" {
			return library.Line{Start: game.Start, Moves: game.Moves[:ply]}
		}
	}
	return asked
}
