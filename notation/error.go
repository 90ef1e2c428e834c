package notation

import (
	"fmt"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A Fault is the reason that some text names no single move. It is an error,
// so errors.Is(err, notation.Illegal) works.
type Fault string

// The faults.
const (
	Malformed Fault = "malformed" // not a move in any notation
	Illegal   Fault = "illegal"   // well formed, but no legal move fits
	Ambiguous Fault = "ambiguous" // several legal moves fit
)

func (f Fault) Error() string { return string(f) + " move" }

// An Error describes a move that could not be read.
type Error struct {
	Text       string
	Fault      Fault
	Candidates []xiangqi.Move     // for Ambiguous, the moves that fit
	Cause      *xiangqi.MoveError // for Illegal, if the text names a piece that is there
}

func (e *Error) Error() string {
	switch {
	case e.Fault == Malformed:
		return fmt.Sprintf("%q is not a move in any known notation", e.Text)
	case e.Fault == Ambiguous:
		names := make([]string, len(e.Candidates))
		for i, move := range e.Candidates {
			names[i] = move.String()
		}
		return fmt.Sprintf("%s is ambiguous: it could be %s", e.Text, strings.Join(names, " or "))
	case e.Cause != nil:
		// The cause starts with the move in ICCS.
		iccs, reason, _ := strings.Cut(e.Cause.Error(), " ")
		if strings.EqualFold(iccs, e.Text) {
			return e.Text + " " + reason
		}
		return fmt.Sprintf("%s (%s) %s", e.Text, iccs, reason)
	default:
		return fmt.Sprintf("%s is illegal: the side to move has no piece that fits", e.Text)
	}
}

// Unwrap returns the fault and, if there is one, the cause.
func (e *Error) Unwrap() []error {
	if e.Cause == nil {
		return []error{e.Fault}
	}
	return []error{e.Fault, e.Cause}
}
