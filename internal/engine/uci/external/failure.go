package external

import (
	"errors"
	"fmt"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/client"
)

// Fault is a kind of failure. Its value is stored, and names a message.
type Fault string

// The faults.
const (
	Crashed     Fault = "engine-crashed"
	Hung        Fault = "engine-hung"
	Flooded     Fault = "engine-flooded"
	IllegalMove Fault = "engine-illegal-move"
	NoMove      Fault = "engine-no-move"
	NoScore     Fault = "engine-no-score"
	NotStarted  Fault = "engine-not-started"
	Missing     Fault = "engine-missing" // no program has that name here
)

// Faults lists the faults.
func Faults() []Fault {
	return []Fault{Crashed, Hung, Flooded, IllegalMove, NoMove, NoScore, NotStarted, Missing}
}

// Failure is why an engine gave no result. Its next search starts a new process.
type Failure struct {
	Engine string
	Fault  Fault
	Cause  error // for whoever runs the program, since it may hold a path
}

func (f *Failure) Error() string { return fmt.Sprintf("engine %s: %v", f.Engine, f.Cause) }

var (
	errIllegalMove = errors.New("the engine gave an illegal move")
	errNoMove      = errors.New("the engine gave no move")
	errNoScore     = errors.New("the engine gave a move but no score")
)

func faultOf(err error) Fault {
	switch {
	case errors.Is(err, client.ErrExited):
		return Crashed
	case errors.Is(err, client.ErrHung):
		return Hung
	case errors.Is(err, client.ErrFlood):
		return Flooded
	case errors.Is(err, errIllegalMove), errors.Is(err, client.ErrNotXiangqi):
		return IllegalMove
	case errors.Is(err, errNoMove):
		return NoMove
	case errors.Is(err, errNoScore):
		return NoScore
	default:
		return NotStarted
	}
}
