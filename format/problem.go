package format

import (
	"errors"
	"fmt"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// ErrNoGames is wrapped by the error for input in which nothing looks like a
// game. Test for it with [errors.Is].
var ErrNoGames = errors.New("no game found")

// A Problem is something wrong in one game, and its place. A field that does
// not apply is zero.
type Problem struct {
	Game int // from 1 in its file
	Line int // from 1, in a text file

	Ply        int           // from 1 at the start of the record
	MoveNumber int           // as a player counts
	Side       xiangqi.Color // whose move it is, if Ply is not zero
	Variation  bool          // the move is not in the main line

	Omitted int // how many moves were left out because of it
	// Err is the cause. For a bad move it wraps a notation.Fault.
	Err error
}

func newProblem(game int, p draft.Problem) *Problem {
	return &Problem{game, p.Line, p.Ply, p.Move, p.Side, p.Variation, p.Omitted, p.Err}
}

func (p *Problem) Error() string {
	var text strings.Builder
	fmt.Fprintf(&text, "game %d", p.Game)
	if p.Line != 0 {
		fmt.Fprintf(&text, ", line %d", p.Line)
	}
	if p.Ply != 0 {
		fmt.Fprintf(&text, ", move %d (%v, ply %d)", p.MoveNumber, p.Side, p.Ply)
	}
	if p.Variation {
		text.WriteString(" of a variation")
	}
	fmt.Fprintf(&text, ": %v", p.Err)
	if p.Omitted == 1 {
		text.WriteString("; 1 move is left out")
	} else if p.Omitted > 1 {
		fmt.Fprintf(&text, "; %d moves are left out", p.Omitted)
	}
	return text.String()
}

// Unwrap returns the cause.
func (p *Problem) Unwrap() error { return p.Err }
