package game

import (
	"strings"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Handicap names the pieces that the stronger player gives up.
type Handicap string

// odds gives the points that each handicap empties when Red is the giver.
var odds = []struct {
	name   Handicap
	points string
}{
	{"left-horse", "b0"},
	{"right-horse", "h0"},
	{"both-horses", "b0 h0"},
	{"both-advisors", "d0 f0"},
	{"both-elephants", "c0 g0"},
	{"advisors-elephants", "c0 d0 f0 g0"},
	{"five-soldiers", "a3 c3 e3 g3 i3"},
	{"nine-pieces", "c0 d0 f0 g0 a3 c3 e3 g3 i3"},
	{"cannon", "b2"},
	{"chariot", "a0"},
}

// Handicaps lists the piece odds on offer.
func Handicaps() []Handicap {
	names := make([]Handicap, len(odds))
	for i, entry := range odds {
		names[i] = entry.name
	}
	return names
}

// Position returns the start of a game at these odds. The giver moves first,
// and left and right are as the giver sees them.
func (h Handicap) Position(giver xiangqi.Color) (xiangqi.Position, error) {
	for _, entry := range odds {
		if entry.name == h {
			return startWithout(strings.Fields(entry.points), giver)
		}
	}
	return xiangqi.Position{}, ErrBadTerms
}

func startWithout(points []string, giver xiangqi.Color) (xiangqi.Position, error) {
	start := xiangqi.Start()
	setup := start.Setup()
	setup.Turn = giver
	for _, name := range points {
		square, err := xiangqi.ParseSquare(name)
		if err != nil {
			return xiangqi.Position{}, err
		}
		if giver == xiangqi.Black {
			square = xiangqi.Squares - 1 - square
		}
		setup.Board[square] = xiangqi.NoPiece
	}
	return setup.Position()
}
