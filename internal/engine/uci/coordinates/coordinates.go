// Package coordinates reads and writes moves in the two numberings of the ranks
// that engines and GUIs use.
package coordinates

import (
	"fmt"
	"regexp"
	"strconv"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A FirstRank is the number that Red's back rank has.
type FirstRank int

// The numberings.
const (
	From0 FirstRank = 0 // h2e2: ICCS, as in UCCI and Pikafish
	From1 FirstRank = 1 // h3e3: Fairy-Stockfish
)

// Format writes a move.
func (first FirstRank) Format(move xiangqi.Move) string {
	var text []byte
	for _, square := range []xiangqi.Square{move.From, move.To} {
		text = append(text, byte('a'+square.File()))
		text = strconv.AppendInt(text, int64(square.Rank()+int(first)), 10)
	}
	return string(text)
}

var movePattern = regexp.MustCompile(`^([a-i])(10|\d)([a-i])(10|\d)$`)

// Parse reads what Format writes. It does not ask whether the move is legal.
func (first FirstRank) Parse(text string) (xiangqi.Move, error) {
	parts := movePattern.FindStringSubmatch(text)
	if parts == nil {
		return xiangqi.Move{}, fmt.Errorf("%.40q is not a move", text)
	}
	var squares [2]xiangqi.Square
	for i := range squares {
		file := int(parts[1+2*i][0] - 'a')
		rank, _ := strconv.Atoi(parts[2+2*i]) // the pattern has checked it
		rank -= int(first)
		if rank < 0 || rank >= xiangqi.Ranks {
			return xiangqi.Move{}, fmt.Errorf("%q leaves the board", text)
		}
		squares[i] = xiangqi.NewSquare(file, rank)
	}
	return xiangqi.Move{From: squares[0], To: squares[1]}, nil
}
