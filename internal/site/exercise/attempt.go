package exercise

import (
	"fmt"
	"hash/fnv"
	"strconv"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Attempt is one go at an item, from its start. It is stored as JSON.
type Attempt struct {
	// Commands counts those of this and all earlier attempts, so that no token recurs.
	Commands int `json:"commands"`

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

	// Tried is the edition at which the latest try was made, in this attempt or an earlier one.
	Tried string `json:"tried,omitempty"`

	// SolvedIn is likewise the edition of the latest solve.
	SolvedIn string `json:"solvedIn,omitempty"`
}

// setStatus also drops what belonged to the previous command alone.
func (a *Attempt) setStatus(status Status, note Text) {
	a.Status, a.Note = status, note
	a.Slip, a.Better = nil, none
	a.Hint, a.HintsMove = none, false
}

// next returns the following round's attempt, which has no edition yet.
func (a Attempt) next() Attempt {
	return Attempt{Commands: a.Commands, Round: a.Round + 1, Tried: a.Tried, SolvedIn: a.SolvedIn}
}

// Standing is an item with one user's attempt and progress.
type Standing struct {
	Item     Item
	State    State
	Attempt  Attempt
	Progress Progress
}

// MustTry reports whether hints and the solution are still withheld. A try at an
// earlier edition was a try at another question.
func (s Standing) MustTry() bool { return s.Item.Strict && s.Attempt.Tried != s.Attempt.Edition }

// Token names the standing that a command is meant for.
func (s Standing) Token() string {
	a := s.Attempt
	return strconv.Itoa(a.Commands) + "-" + digest(a.Round, a.Edition, a.Line)
}

// edition sums up what an attempt's moves depend on.
func (item Item) edition() string { return digest(item.Kind, item.Start, item.Lead, item.Edition) }

func digest(values ...any) string {
	hash := fnv.New32a()
	fmt.Fprintln(hash, values...)
	return strconv.FormatUint(uint64(hash.Sum32()), 36)
}
