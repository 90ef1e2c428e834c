package match

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/client"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Adjudication ends a game early when both engines agree about it for long enough.
type Adjudication struct {
	Enabled   bool `name:"adjudicate" help:"End games early when both engines' scores agree." json:"enabled"`
	WinScore  int  `default:"1000" help:"A win needs at least this many centipawns..." json:"win_score"`
	WinPlies  int  `default:"6" help:"...for this many plies in a row." json:"win_plies"`
	DrawScore int  `default:"15" help:"A draw needs at most this many centipawns..." json:"draw_score"`
	DrawPlies int  `default:"16" help:"...for this many plies in a row..." json:"draw_plies"`
	DrawAfter int  `default:"60" help:"...once the engines have played this many plies." json:"draw_after"`
}

// mateScore stands for a mate in the saved scores, less the moves to it.
const mateScore = 32000

// scoreForRed puts a reply's score on the scale of the saved games.
func scoreForRed(reply client.Reply, mover xiangqi.Color) int {
	score := reply.Centipawns
	if reply.Mate > 0 {
		score = mateScore - reply.Mate
	} else if reply.Mate < 0 {
		score = -mateScore - reply.Mate
	}
	if mover == xiangqi.Black {
		return -score
	}
	return score
}

// result judges a game of so many plies by its latest unbroken run of scores.
func (a Adjudication) result(plies int, scores []int) xiangqi.Result {
	lastAll := func(count int, holds func(score int) bool) bool {
		count = max(count, 2) // one from each engine
		fails := func(score int) bool { return !holds(score) }
		return len(scores) >= count && !slices.ContainsFunc(scores[len(scores)-count:], fails)
	}
	switch {
	case !a.Enabled:
		return xiangqi.Ongoing
	case lastAll(a.WinPlies, func(score int) bool { return score >= a.WinScore }):
		return xiangqi.RedWins
	case lastAll(a.WinPlies, func(score int) bool { return score <= -a.WinScore }):
		return xiangqi.BlackWins
	case plies >= a.DrawAfter && lastAll(a.DrawPlies, func(score int) bool { return max(score, -score) <= a.DrawScore }):
		return xiangqi.Draw
	default:
		return xiangqi.Ongoing
	}
}
