package client

import (
	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/coordinates"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Ranks is an engine's way of numbering the ranks.
type Ranks int

const (
	DetectRanks Ranks = iota // ask the engine for a move and see
	RanksFrom0               // h2e2: ICCS, as in UCCI and Pikafish
	RanksFrom1               // h3e3: Fairy-Stockfish
)

func (r Ranks) first() coordinates.FirstRank {
	if r == RanksFrom1 {
		return coordinates.From1
	}
	return coordinates.From0
}

func (r Ranks) appendMove(text []byte, move xiangqi.Move) []byte {
	return append(text, r.first().Format(move)...)
}

func (r Ranks) parse(text string) (xiangqi.Move, error) { return r.first().Parse(text) }
