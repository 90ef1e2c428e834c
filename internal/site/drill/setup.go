package drill

import (
	"math/rand/v2"

	"github.com/chuhe-xiangqi/chuhe/internal/site/learn"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A setup is the books' description of an endgame. A position takes one way of
// standing from each of its choices.
type setup []choice

// A choice lists the ways in which some pieces may stand.
type choice [][]xiangqi.Placed

// oneOf reads each way as [learn.Pieces] does.
func oneOf(ways ...string) (c choice) {
	for _, way := range ways {
		c = append(c, learn.Pieces(way))
	}
	return c
}

// within puts a piece anywhere in a rectangle, given by the piece on its
// lower left and upper right corners.
func within(corners string) (c choice) {
	placed := learn.Pieces(corners)
	low, high := placed[0].Square, placed[1].Square
	for rank := low.Rank(); rank <= high.Rank(); rank++ {
		for file := low.File(); file <= high.File(); file++ {
			c = append(c, []xiangqi.Placed{{Piece: placed[0].Piece, Square: xiangqi.NewSquare(file, rank)}})
		}
	}
	return c
}

// pick returns a calm position. It knows nothing of results.
func (s setup) pick(random *rand.Rand, turn xiangqi.Color) xiangqi.Position {
	for {
		if position, ok := s.try(random, turn); ok && isCalm(position) {
			return position
		}
	}
}

func (s setup) try(random *rand.Rand, turn xiangqi.Color) (xiangqi.Position, bool) {
	board := xiangqi.Setup{Turn: turn, MoveNumber: 1}
	for _, choice := range s {
		for _, placed := range choice[random.IntN(len(choice))] {
			if board.Board[placed.Square] != xiangqi.NoPiece {
				return xiangqi.Position{}, false
			}
			board.Board[placed.Square] = placed.Piece
		}
	}
	position, err := board.Position()
	return position, err == nil
}

// isCalm reports whether there is a move, but no check and no piece to be won.
// Any capture wins something for Black, whose pieces are the cheaper ones.
func isCalm(position xiangqi.Position) bool {
	if position.InCheck() || len(position.LegalMoves()) == 0 || len(position.Threats(xiangqi.Black)) > 0 {
		return false
	}
	for _, threat := range position.Threats(xiangqi.Red) {
		if !threat.Protected {
			return false
		}
	}
	return true
}
