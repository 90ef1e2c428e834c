package puzzle

import (
	"context"
	"fmt"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// shufflesPerStart bounds how far a composition strays from the position that it began with.
const shufflesPerStart = 40

// Compose makes puzzles of a theme that games seldom give, and passes each to keep.
// It takes a known puzzle's position, and sets its chariots, horses and cannons
// elsewhere until the theme appears. No two have the same solution.
// The puzzles are still to be put to [Miner.Confirms].
func Compose(ctx context.Context, order Order, theme Theme, keep func(Puzzle) error) error {
	hasTheme := func(p Puzzle) bool { return slices.Contains(p.Themes(), theme) }
	p, used, guess := newProspector(order), map[[2]xiangqi.Square]bool{}, doubleStep
	for _, known := range order.Known {
		if hasTheme(known) {
			used[keyPoints(known)] = true
			if known.Mates() {
				guess = mateByChecks
			}
		}
	}
	if len(used) == 0 {
		return fmt.Errorf("no known puzzle has the theme %q", theme)
	}
	isWanted := func(found Puzzle) bool { return found.Solution != nil && !used[keyPoints(found)] && hasTheme(found) }
	for count := order.Count; count > 0 && ctx.Err() == nil; {
		model := order.Known[p.random.IntN(len(order.Known))]
		start, isFound := p.shuffleUntil(model.Start, func(position xiangqi.Position) bool {
			return isWanted(Puzzle{Start: position, Solution: guess(position)})
		})
		puzzle, ok := p.withLead(start)
		if !isFound || !ok {
			continue
		}
		puzzle, err := p.verify(ctx, puzzle, isWanted)
		if err == nil && puzzle.Solution != nil {
			used[keyPoints(puzzle)] = true
			count, err = count-1, keep(puzzle)
		}
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

// shuffleUntil displaces pieces until a position will do. The first few never do,
// since they are too like the start.
func (p prospector) shuffleUntil(start xiangqi.Position, willDo func(xiangqi.Position) bool) (_ xiangqi.Position, ok bool) {
	for shuffles := range shufflesPerStart {
		if moved, ok := p.displace(start); ok {
			if start = moved; shuffles >= shufflesPerStart/4 && willDo(start) {
				return start, true
			}
		}
	}
	return start, false
}

// keyPoints returns where a solution's first move starts and its last ends.
func keyPoints(p Puzzle) [2]xiangqi.Square {
	return [2]xiangqi.Square{p.Solution[0].From, p.Solution[len(p.Solution)-1].To}
}

// displace sets a chariot, a horse or a cannon on a random point. It fails if that
// gives check or leaves a piece to be taken for nothing.
func (p prospector) displace(position xiangqi.Position) (_ xiangqi.Position, ok bool) {
	points := pointsOf(position, xiangqi.Color(p.random.IntN(2)))
	majors := slices.DeleteFunc(points, func(point xiangqi.Square) bool { return valueAt(position, point) < minorPiece })
	to := xiangqi.Square(p.random.IntN(xiangqi.Squares))
	if len(majors) == 0 || position.At(to) != xiangqi.NoPiece {
		return position, false
	}
	setup, from := position.Setup(), majors[p.random.IntN(len(majors))]
	setup.Board[to], setup.Board[from] = setup.Board[from], xiangqi.NoPiece
	moved, err := setup.Position()
	if err != nil || moved.InCheck() {
		return position, false
	}
	_, gain := bestCapture(moved, moved.Turn())
	return moved, gain < minGain
}

// withLead finds a quiet move by which the opponent can have reached a position.
func (p prospector) withLead(start xiangqi.Position) (_ Puzzle, ok bool) {
	back, err := withTurn(start, start.Turn().Other())
	if err != nil {
		return Puzzle{}, false
	}
	moves := back.LegalMoves()
	p.random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	for _, move := range moves {
		lead := xiangqi.Move{From: move.To, To: move.From}
		before, err := withTurn(after(back, move), back.Turn())
		if err == nil && !captures(back, move) && before.IsLegal(lead) {
			return Puzzle{Start: withoutHistory(start), Lead: lead}, true
		}
	}
	return Puzzle{}, false
}

// withTurn fails if the other side is in check.
func withTurn(position xiangqi.Position, side xiangqi.Color) (xiangqi.Position, error) {
	setup := position.Setup()
	setup.Turn = side
	return setup.Position()
}
