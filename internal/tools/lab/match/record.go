package match

import (
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/client"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Reasons for the end of a game, besides those of the rules.
const (
	reasonAdjudication = "adjudication"
	reasonCrash        = "crash"
	reasonHang         = "hang"
	reasonIllegalMove  = "illegal-move"
	reasonTime         = "time"
)

// faults are the reasons that show an engine to be broken rather than weak.
var faults = []string{reasonCrash, reasonHang, reasonIllegalMove, reasonTime}

// The two engines, as indexes and by name.
const (
	engineA = 0
	engineB = 1
)

var labels = [2]string{"A", "B"}

// record is a finished game as it is saved. Games 2n and 2n+1 form a pair, in
// which A has Red first.
type record struct {
	Number       int            `json:"game"`
	Red          string         `json:"red"` // "A" or "B"
	Result       xiangqi.Result `json:"result"`
	Reason       string         `json:"reason"`
	Detail       string         `json:"detail,omitempty"` // what a fault was
	FEN          string         `json:"fen"`
	OpeningPlies int            `json:"opening_plies"`
	Moves        []xiangqi.Move `json:"moves"`
	Scores       []int          `json:"scores"` // for Red, one for each move after the opening
	Effort       [2]effort      `json:"effort"` // A's, then B's
}

// effort sums an engine's searches.
type effort struct {
	Moves int `json:"moves"`
	// Depth sums only searches that saw no mate, since those run on to any depth.
	Depth      int           `json:"depth"`
	DepthMoves int           `json:"depth_moves"`
	Nodes      int64         `json:"nodes"`
	Time       time.Duration `json:"nanoseconds"`
}

func effortOf(reply client.Reply) effort {
	e := effort{Moves: 1, Nodes: reply.Nodes, Time: reply.NodesTime}
	if reply.Scored && reply.Mate == 0 {
		e.Depth, e.DepthMoves = reply.Depth, 1
	}
	return e
}

func (e *effort) add(other effort) {
	e.Moves += other.Moves
	e.Depth += other.Depth
	e.DepthMoves += other.DepthMoves
	e.Nodes += other.Nodes
	e.Time += other.Time
}

// engineOf returns which engine plays a colour.
func (r *record) engineOf(color xiangqi.Color) int {
	if (color == xiangqi.Red) == (r.Number%2 == 0) {
		return engineA
	}
	return engineB
}

// A's half-points from one game.
const (
	lost  = 0
	drawn = 1
	won   = 2
)

func (r *record) halfPoints() int {
	winner, decisive := r.Result.Winner()
	switch {
	case !decisive:
		return drawn
	case r.engineOf(winner) == engineA:
		return won
	default:
		return lost
	}
}

func (r *record) forfeit(offender xiangqi.Color, reason, detail string) {
	r.Result, r.Reason, r.Detail = xiangqi.WinFor(offender.Other()), reason, detail
}
