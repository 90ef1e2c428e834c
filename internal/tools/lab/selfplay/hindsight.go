package selfplay

import (
	"math"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	// lambda is how much a later ply counts beside the one before it.
	lambda = 0.9
	// laterShare is the weight of all later plies beside a position's own score.
	laterShare = 0.5
)

// withHindsight takes the score of each ply of a game for Red, and blends in
// the later scores and the result, as in TD(λ). That sees further than a short
// search, with less noise than the result alone.
func withHindsight(scores []int, result xiangqi.Result) []int {
	later := 0.5
	switch result {
	case xiangqi.RedWins:
		later = 1
	case xiangqi.BlackWins:
		later = 0
	}
	blended := make([]int, len(scores))
	for ply := len(scores) - 1; ply >= 0; ply-- {
		own := 1 / (1 + math.Exp(-float64(scores[ply])/nnue.Scale))
		later = own + lambda*(later-own)
		expected := own + laterShare*(later-own)
		score := nnue.Scale * math.Log(expected/(1-expected))
		blended[ply] = int(math.Round(min(max(score, -maxSampleScore), maxSampleScore)))
	}
	return blended
}
