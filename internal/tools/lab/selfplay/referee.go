package selfplay

import "github.com/chuhe-xiangqi/chuhe/xiangqi"

// A game ends once the score has stayed past winScore for winPlies, or within
// drawScore for drawPlies without a capture.
const (
	winScore, winPlies   = 1100, 4
	drawScore, drawPlies = 25, 20
)

// referee ends games whose outcome is clear.
type referee struct {
	playOut bool
	// The streaks count the latest plies that were won for a side, or level.
	winning [2]int
	level   int
}

func (r *referee) adjudicate(mover xiangqi.Color, score, quietPlies int) xiangqi.Result {
	r.winning[mover] = extended(r.winning[mover], score >= winScore)
	r.winning[mover.Other()] = extended(r.winning[mover.Other()], score <= -winScore)
	r.level = extended(r.level, max(score, -score) <= drawScore)
	switch {
	case r.playOut:
		return xiangqi.Ongoing
	case r.winning[xiangqi.Red] >= winPlies:
		return xiangqi.RedWins
	case r.winning[xiangqi.Black] >= winPlies:
		return xiangqi.BlackWins
	case min(r.level, quietPlies) >= drawPlies:
		return xiangqi.Draw
	default:
		return xiangqi.Ongoing
	}
}

func extended(streak int, holds bool) int {
	if holds {
		return streak + 1
	}
	return 0
}
