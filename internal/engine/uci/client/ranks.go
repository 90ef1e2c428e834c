package client

import (
	"fmt"
	"regexp"
	"strconv"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Ranks is an engine's way of numbering the ranks.
type Ranks int

const (
	DetectRanks Ranks = iota // ask the engine for a move and see
	RanksFrom0               // h2e2: ICCS, as in UCCI and Pikafish
	RanksFrom1               // h3e3: Fairy-Stockfish
)

func (r Ranks) first() int {
	if r == RanksFrom1 {
		return 1
	}
	return 0
}

func (r Ranks) appendMove(text []byte, move xiangqi.Move) []byte {
	for _, square := range []xiangqi.Square{move.From, move.To} {
		text = append(text, byte('a'+square.File()))
		text = strconv.AppendInt(text, int64(square.Rank()+r.first()), 10)
	}
	return text
}

var movePattern = regexp.MustCompile(`^([a-i])(10|\d)([a-i])(10|\d)$`)

func (r Ranks) parse(text string) (xiangqi.Move, error) {
	parts := movePattern.FindStringSubmatch(text)
	if parts == nil {
		return xiangqi.Move{}, fmt.Errorf("%.40q is not a move", text)
	}
	var squares [2]xiangqi.Square
	for i := range squares {
		file := int(parts[1+2*i][0] - 'a')
		rank, _ := strconv.Atoi(parts[2+2*i]) // the pattern has checked it
		rank -= r.first()
		if rank < 0 || rank >= xiangqi.Ranks {
			return xiangqi.Move{}, fmt.Errorf("%q leaves the board", text)
		}
		squares[i] = xiangqi.NewSquare(file, rank)
	}
	return xiangqi.Move{From: squares[0], To: squares[1]}, nil
}
