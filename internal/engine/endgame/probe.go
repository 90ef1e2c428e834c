package endgame

import (
	"cmp"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/retrograde"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/state"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/arbiter"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// Result is how a game ends with best play. More is better.
type Result int

// The results.
const (
	Loss Result = iota - 1
	Draw
	Win
)

func (r Result) String() string { return [...]string{"loss", "draw", "win"}[r-Loss] }

// Caveat names a rule that could change a result.
type Caveat string

const (
	// NoCaveat marks a sure result.
	NoCaveat Caveat = ""
	// MoveLimit marks a win or loss that may take too long, and so end in a draw.
	MoveLimit Caveat = "move-limit"
	// ChaseRule marks a draw with both sides armed. It may rest on a perpetual chase, which is forbidden.
	ChaseRule Caveat = "chase-rule"
)

// Answer is what a table knows of a position, for the side to move.
type Answer struct {
	Result Result
	// ByRule marks a win or loss in which the loser can avoid mate only by
	// perpetual check, which is forbidden. It has no distance.
	ByRule bool
	// Plies counts the moves of both sides until the loser has no move. It is
	// zero for a draw and a result by rule too.
	Plies  int
	Caveat Caveat

	toMate, toCapture retrograde.Value
	// inTime says that a mate, or a capture on the way to it, comes before the move
	// limit. Under a short limit, a later stretch may still be too long.
	inTime bool
}

// HasDistance reports whether the answer is a mate, and so Plies counts.
func (a Answer) HasDistance() bool { return a.Result != Draw && !a.ByRule }

// MovesToMate counts the winner's moves in such an answer.
func (a Answer) MovesToMate() int { return (a.Plies + 1) / 2 }

// Counter is how far a game has come towards the move limit.
type Counter struct {
	// Plies counts towards Limit. A Limit below 1 is none.
	Plies, Limit int
}

// CounterOf returns a game's counter.
func CounterOf(s *state.State) Counter { return Counter{int(s.History.Last().Counted), s.MoveLimit} }

// Probe looks a legal position up. Its error is a [*MissingError] or a [*DamageError].
func (t *Tables) Probe(p *board.Position, counter Counter) (Answer, error) {
	toMate, err := t.value(p, retrograde.ToMate)
	if err != nil {
		return Answer{}, err
	}
	a := answerOf(toMate)
	left := counter.Limit - counter.Plies
	switch {
	case a.Result == Draw:
		if class, _ := material.Of(p); class.Attackers(board.Black) > 0 && !arbiter.Dead(p) {
			a.Caveat = ChaseRule
		}
	case counter.Limit < 1 || a.HasDistance() && a.Plies <= max(left, 0):
		a.inTime = true
	case a.ByRule:
		a.Caveat = MoveLimit
	default:
		a.toCapture, err = t.value(p, retrograde.ToCapture)
		a.inTime = a.toCapture != 0 && a.toCapture.Distance() <= left
		if !a.inTime || counter.Limit < retrograde.MoveLimit {
			a.Caveat = MoveLimit
		}
	}
	return a, err
}

func answerOf(toMate retrograde.Value) Answer {
	a := Answer{Result: Result(cmp.Compare(toMate, 0)), ByRule: toMate.IsByRule(), toMate: toMate}
	if a.HasDistance() {
		a.Plies = toMate.Distance()
	}
	return a
}
