// Package exercise is the one mechanism behind lessons, drills and all other
// practice. A [Source] supplies sets of items, each with a [Judge]. The [Service]
// keeps every user's attempt and progress, and gives away no answer before a try.
package exercise

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A Source supplies sets. The user is 0 for a stranger. For a set or an item that
// does not exist, or is not the user's to see, it returns store.ErrNotFound.
type Source interface {
	// Items lists the IDs of a set's items, in order.
	Items(ctx context.Context, user int64, set string) ([]string, error)

	// Item returns one of them. The round counts the user's earlier attempts at
	// it, and may choose among positions. The same round must give the same one,
	// also when a stranger has become a guest.
	Item(ctx context.Context, ref Ref, round int) (Item, error)
}

// Ref names an item as one user sees it. A set's ID is the name of its source,
// which a dot and more may follow, as in "course" and "repertoire.red".
type Ref struct {
	User      int64
	Set, Item string
}

// Kind says what an item asks for.
type Kind string

// The kinds. Only in Win and Hold can repetition, the move limit or dead material
// end the game, and then its result decides the attempt.
const (
	Find Kind = "find" // the right move, at each of one or more steps
	Win  Kind = "win"  // against the judge's replies
	Hold Kind = "hold" // at least a draw
	Read Kind = "read" // nothing to play; the reader steps through Lead
)

// Item is one exercise.
type Item struct {
	Kind Kind
	Task Text

	// Lead is played from Start for the learner, who has the side that is then to move.
	Start xiangqi.Position
	Lead  []xiangqi.Move
	Rules xiangqi.Rules

	Judge Judge // nil for Read

	// Edition is any text that changes with the answers. An attempt that was begun
	// under another, or from another position, starts afresh.
	Edition string

	// Spaced schedules the item for repetition.
	Spaced bool

	// OwnAnswers says that the learner wrote the answers. They are no engine help, so
	// it is left to the source to withhold them during the learner's games.
	OwnAnswers bool

	// Strict is for set work. A slip does not show the right move, and there is no
	// hint or solution until the learner has had a try.
	Strict bool

	// Explanation is told only when the attempt is over.
	Explanation Text

	// ReadsFromStart gives a reader the side that moves first in Lead, however that ends.
	ReadsFromStart bool

	// Remarks are told with the moves of Lead that have the same index.
	Remarks []Text

	Only  xiangqi.Kind     // if set, no other piece may move
	Stars []xiangqi.Square // points that are marked until the learner lands on them
}

// A Judge knows an item's answers. It is asked about each move once, and what it
// says is stored, so it need not always reply alike. It must not change the state.
type Judge interface {
	// Respond judges a legal move of the learner, who is to move in the state.
	// It is not asked about a move that ends the game of a Win or a Hold.
	Respond(ctx context.Context, state State, move xiangqi.Move) (Response, error)

	// Best returns a right move for the learner, or the zero Move if there is none.
	Best(ctx context.Context, state State) (xiangqi.Move, error)
}

// Response is a judgement of one move.
type Response struct {
	Status Status // Playing, Solved or Slipped

	// Reply is the other side's move, which after a slip shows the flaw. If play
	// goes on without one, that side passes.
	Reply xiangqi.Move

	// Note, if set, replaces the usual words of praise or regret.
	Note Text
}

// Status says how an attempt stands.
type Status string

// The statuses.
const (
	Playing Status = "playing"
	Slipped Status = "slipped" // the last move was wrong, and play goes on from before it
	Solved  Status = "solved"
	Shown   Status = "shown" // the learner gave up
)

// Over reports whether no more moves can be made.
func (s Status) Over() bool { return s == Solved || s == Shown }

// Text is a message of the catalogue, or else somebody's own words.
type Text struct {
	Message string            `json:"message,omitempty"`
	Count   int               `json:"count,omitempty"`  // the message's Count
	Values  map[string]string `json:"values,omitempty"` // its other placeholders
	Plain   string            `json:"plain,omitempty"`
}
