package record

import (
	"fmt"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A Game is one record. The zero value has an empty board, so start from [New].
type Game struct {
	// Tags never hold the result or the starting position.
	Tags Tags
	// Start is a valid position if there are moves. A heading in a library or
	// a teaching diagram has none, and may show any placement.
	Start xiangqi.Setup
	// Result is as it was written down. Empty means the same as [xiangqi.Ongoing].
	Result xiangqi.Result
	// Root has no move. Its comment comes before play, and its children are
	// the first moves.
	Root Node
	// Omitted counts the moves of a damaged file that could not be played,
	// and so are not in the tree.
	Omitted int
}

// New returns an unfinished record whose main line is moves. It does not check them.
func New(start xiangqi.Position, moves ...xiangqi.Move) *Game {
	game := &Game{Start: start.Setup(), Result: xiangqi.Ongoing}
	game.Root.AddLine(moves)
	return game
}

// MainLine returns the moves that were played.
func (g *Game) MainLine() []xiangqi.Move {
	moves := []xiangqi.Move{}
	for node := g.Root.Next(); node != nil; node = node.Next() {
		moves = append(moves, node.Move)
	}
	return moves
}

// Count returns the number of moves in the tree, variations included.
func (g *Game) Count() int {
	count := 0
	for range g.Root.All() {
		count++
	}
	return count - 1
}

// Replay plays the main line, past any verdict, and returns the game at its
// end, whose verdict is on that last position. It fails if the start is
// impossible or a move is illegal.
func (g *Game) Replay(rules xiangqi.Rules) (*xiangqi.Game, error) {
	start, err := g.Start.Position()
	if err != nil {
		return nil, err
	}
	game := xiangqi.NewGame(start, rules)
	for i, move := range g.MainLine() {
		if err := game.Replay(move); err != nil {
			return nil, fmt.Errorf("ply %d: %w", i+1, err)
		}
	}
	return game, nil
}
