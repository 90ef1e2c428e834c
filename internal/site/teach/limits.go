package teach

import "fmt"

// The limits of the site. Lengths of text are in characters, and of moves in plies.
const (
	MaxSets     = 200     // of one member
	MaxItems    = 200     // in one set
	MaxSetBytes = 1 << 20 // of one set's items, as they are stored

	MaxTitle  = 100
	MaxText   = 4000 // a description, a task or an explanation
	MaxRemark = 2000

	MaxLead       = 600
	MaxLines      = 50
	MaxLineLength = 60

	MaxMoves = 100 // the pupil's own, against the computer
)

// Reason says why a set or an item is refused.
type Reason string

// The reasons.
const (
	TooManySets  Reason = "too-many-sets"
	TooManyItems Reason = "too-many-items"
	SetTooLarge  Reason = "set-too-large"
	NoTitle      Reason = "no-title"
	LongTitle    Reason = "long-title"
	LongText     Reason = "long-text"
	LongRemark   Reason = "long-remark"
	LongLead     Reason = "long-lead"
	TooManyLines Reason = "too-many-lines"
	LongLine     Reason = "long-line"
	TooManyMoves Reason = "too-many-moves"
	UnknownKind  Reason = "unknown-kind"
	NoAnswer     Reason = "no-answer"
	GameOver     Reason = "game-over"
	BadPosition  Reason = "bad-position"
	IllegalLead  Reason = "illegal-lead"
	IllegalLine  Reason = "illegal-line"
)

// Fault is the refusal of a set or an item. Its places count from 1, and are 0 where they do not apply.
type Fault struct {
	Reason           Reason
	Limit            int
	Item, Line, Move int
	Err              error // why a position or a move is illegal
}

func (f *Fault) Error() string {
	text := string(f.Reason)
	if f.Limit > 0 {
		text += fmt.Sprintf(" (the limit is %d)", f.Limit)
	}
	if f.Err != nil {
		text += fmt.Sprintf(" at move %d: %v", f.Move, f.Err)
	}
	return text
}

func (f *Fault) Unwrap() error { return f.Err }
