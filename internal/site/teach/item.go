// Package teach keeps the sets of exercises that coaches make. [Set] and [Item] are
// plain values, which the command line uses too. [Service] stores them, has the
// engine check them, and is their [exercise.Source].
package teach

import (
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Set is a coach's exercises, in order. It holds the answers, so it is only for its owner's eyes.
type Set struct {
	Title       string
	Description string
	Items       []Item

	// The rest is zero in a set that is not stored.
	ID        string
	Owner     int64
	OwnerName string
	Shared    bool // whoever has the link may solve it
	Size      int  // the number of items, even where they are not loaded
	UpdatedAt time.Time
}

// Item is one exercise as its coach wrote it. It is stored as JSON.
type Item struct {
	Kind exercise.Kind `json:"kind"`

	// Pupils see the title and the task at once, and the explanation when their attempt is
	// over. The task of an item to read is its text. All three may be empty.
	Title       string `json:"title,omitempty"`
	Task        string `json:"task,omitempty"`
	Explanation string `json:"explanation,omitempty"`

	// Lead is played from Start for the pupil, who has the side that is then to move. In an
	// item to read, it is the moves to step through.
	Start xiangqi.Position `json:"start"`
	Lead  []xiangqi.Move   `json:"lead,omitempty"`
	Rules xiangqi.RuleSet  `json:"rules,omitempty"`

	// Remarks are for an item to read: each is the comment on the move of Lead with the same
	// index. There may be fewer than moves.
	Remarks []string `json:"remarks,omitempty"`

	// Lines are the answers of an item to find. Each alternates the pupil's moves with the
	// replies. The first is the main one, and the others are accepted too.
	Lines [][]xiangqi.Move `json:"lines,omitempty"`

	// Moves is how many the pupil has to win in, or to hold for. Zero means the usual number.
	Moves int `json:"moves,omitempty"`

	// The rest is zero in an item that is not stored.
	ID       string    `json:"-"` // is never changed, so pupils' progress outlasts edits
	Version  int64     `json:"-"`
	Checked  bool      `json:"-"` // the engine has looked at it as it now is
	Warnings []Warning `json:"-"`
	edition  int64
}

// The usual numbers of moves against the computer.
const (
	usualMovesToWin  = 40
	usualMovesToHold = 15
)

// MoveLimit returns how many moves the pupil has to win in, or to hold for.
func (item Item) MoveLimit() int {
	switch {
	case item.Moves > 0:
		return item.Moves
	case item.Kind == exercise.Hold:
		return usualMovesToHold
	default:
		return usualMovesToWin
	}
}

// Game returns the game after the lead, where the pupil takes over.
func (item Item) Game() (*xiangqi.Game, error) {
	state, err := exercise.Item{Start: item.Start, Lead: item.Lead, Rules: xiangqi.Rules{Set: item.Rules}}.Begin()
	return state.Game, err
}

// Diagram returns the position that stands for the item: the one that the pupil
// has to solve, or the first of an item to read. The lead must be legal.
func (item Item) Diagram() xiangqi.Position {
	game, err := item.Game()
	if err != nil || item.Kind == exercise.Read {
		return item.Start
	}
	return game.Position()
}

// Goal says who moves and what is asked. It is empty for an item to read.
func (item Item) Goal(text *i18n.Language) string {
	if item.Kind == exercise.Read {
		return ""
	}
	return text.T("sets.goal."+string(item.Kind)+"-"+item.Diagram().Turn().String(), "Count", item.MoveLimit())
}

// asksTheSame reports whether two items differ only in their words.
func (item Item) asksTheSame(other Item) bool {
	return item.extends(other) && len(item.Lines) == len(other.Lines)
}

// extends reports whether an item differs from an earlier one only in its words and in further answers.
func (item Item) extends(earlier Item) bool {
	firstLines := item.Lines[:min(len(item.Lines), len(earlier.Lines))]
	return item.Kind == earlier.Kind && item.Start.FEN() == earlier.Start.FEN() && item.Rules == earlier.Rules &&
		item.MoveLimit() == earlier.MoveLimit() &&
		slices.Equal(item.Lead, earlier.Lead) && slices.EqualFunc(firstLines, earlier.Lines, slices.Equal)
}
