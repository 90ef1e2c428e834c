package exercise

import (
	"fmt"
	"hash/fnv"
	"strconv"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Attempt is one go at an item, from its start. It is stored as JSON.
type Attempt struct {
	Round   int            `json:"round"`
	Edition string         `json:"edition"`
	Status  Status         `json:"status"`
	Line    []xiangqi.Move `json:"line"` // as in State, without any slip
	Note    Text           `json:"note,omitzero"`

	// Slip is the wrong move and any reply, and Better a move that was right.
	Slip   []xiangqi.Move `json:"slip,omitempty"`
	Better xiangqi.Move   `json:"better,omitzero"`

	// Hint is the move that a hint is about. Only its piece is told until HintsMove.
	Hint      xiangqi.Move `json:"hint,omitzero"`
	HintsMove bool         `json:"hintsMove,omitempty"`

	// Flawed says that there has been a slip or help.
	Flawed bool `json:"flawed,omitempty"`
}

// setStatus also drops what belonged to the previous command alone.
func (a *Attempt) setStatus(status Status, note Text) {
	*a = Attempt{Round: a.Round, Edition: a.Edition, Line: a.Line, Flawed: a.Flawed, Status: status, Note: note}
}

// Standing is an item with one user's attempt and progress.
type Standing struct {
	Item     Item
	State    State
	Attempt  Attempt
	Progress Progress

	version int64 // of the stored row, or 0 without one
}

// Token names the standing that a command is meant for.
func (s Standing) Token() string {
	return fmt.Sprintf("%d-%d-%s", s.version, s.Attempt.Round, s.Attempt.Edition)
}

// edition sums up what an attempt's moves depend on.
func (item Item) edition() string {
	hash := fnv.New32a()
	fmt.Fprint(hash, item.Kind, item.Start, item.Lead, item.Edition)
	return strconv.FormatUint(uint64(hash.Sum32()), 36)
}
