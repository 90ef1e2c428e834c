// Package draft is what the readers of all formats share: a game under
// construction, with what was wrong in its source, and the limits on its size.
package draft

import (
	"fmt"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/text/charset"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Limits on one game. A file may hold any number of games.
const (
	MaxBytes    = 32 << 20
	MaxMoves    = 500_000
	MaxNesting  = 1000 // variations within variations
	MaxTags     = 1000
	maxFENBytes = 64 << 10 // with any moves that follow it
	maxWarnings = 100
)

// The errors for a game past a limit.
var (
	ErrTooLarge     = fault.TooLarge.Errorf("the game is larger than the limit of %d MiB", MaxBytes>>20)
	ErrTooManyMoves = fault.TooManyMoves.Errorf("the game has more than the limit of %d moves", MaxMoves)
	ErrTooDeep      = fault.TooDeep.Errorf("variations nest deeper than the limit of %d", MaxNesting)
	ErrTooManyTags  = fault.TooManyTags.Errorf("the game has more than the limit of %d tags", MaxTags)
	errLongFEN      = fault.LongFEN.Errorf("the FEN is longer than the limit of %d KiB", maxFENBytes>>10)
)

// A Problem is something wrong in a game. It mirrors format.Problem.
type Problem struct {
	Line      int
	Ply       int
	Move      int
	Side      xiangqi.Color
	Variation bool
	Omitted   int
	Err       error
}

// A Draft is a game being read.
type Draft struct {
	Game     *record.Game
	Warnings []Problem
	Refusal  *Problem // why there is no game
	Notation string   // the notation that the source claims to use
	HasFEN   bool
	// IsExercise says that the moves are an answer, so the position is of use without them.
	IsExercise bool
	garbled    bool
}

// Yield takes each finished draft, and returns false to stop the reading.
type Yield func(*Draft) bool

var standardStart = record.New(xiangqi.Start()).Start

// New returns a draft with the standard start and no moves.
func New() *Draft {
	return &Draft{Game: &record.Game{Start: standardStart, Result: xiangqi.Ongoing}}
}

// HasStandardStart reports whether a game needs no FEN.
func HasStandardStart(game *record.Game) bool {
	return game.Start == standardStart
}

// Warn notes a problem that leaves the game usable.
func (d *Draft) Warn(problem Problem) {
	d.Game.Omitted += problem.Omitted
	if len(d.Warnings) < maxWarnings {
		d.Warnings = append(d.Warnings, problem)
		return
	}
	if len(d.Warnings) == maxWarnings {
		d.Warnings = append(d.Warnings, Problem{Err: fault.MoreProblems.Errorf("further problems are not listed")})
	}
	d.Warnings[maxWarnings].Omitted += problem.Omitted
}

// Warnf notes a problem on a line, or on none if line is 0.
func (d *Draft) Warnf(line int, code *fault.Code, format string, args ...any) {
	d.Warn(Problem{Line: line, Err: code.Errorf(format, args...)})
}

// WarnIfGarbled notes the game's first line that could not be decoded.
func (d *Draft) WarnIfGarbled(line charset.Line) {
	if line.Garbled != "" && !d.garbled {
		d.garbled = true
		d.Warnf(line.Number, fault.Garbled, "some bytes are not valid %s and were replaced", line.Garbled)
	}
}

// Refuse gives the game up. The first reason stands.
func (d *Draft) Refuse(line int, err error) {
	if d.Refusal == nil {
		d.Refusal = &Problem{Line: line, Err: err}
	}
}

// AtPly returns a problem with the move that follows so many plies.
func (d *Draft) AtPly(played int, err error) Problem {
	half := played + int(d.Game.Start.Turn)
	return Problem{
		Ply:  played + 1,
		Move: max(d.Game.Start.MoveNumber, 1) + half/2,
		Side: xiangqi.Color(half % 2),
		Err:  err,
	}
}

// Start returns the starting position. An impossible one refuses a game that
// has moves, and is only noted in a diagram that has none.
func (d *Draft) Start(hasMoves bool) (start xiangqi.Position, ok bool) {
	if HasStandardStart(d.Game) {
		return xiangqi.Start(), true
	}
	start, err := d.Game.Start.Position()
	isHeading := d.Game.Start.Board == [xiangqi.Squares]xiangqi.Piece{}
	switch {
	case err == nil:
		return start, true
	case hasMoves:
		d.Refuse(0, fmt.Errorf("the game starts from an %w", err))
	case !isHeading:
		d.Warn(Problem{Err: fmt.Errorf("the record shows an %w", err)})
	}
	return start, false
}

// Comment returns text as a comment is kept: trimmed, with LF line endings.
func Comment(text string) string {
	if strings.ContainsAny(text, "\r\x00") {
		text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "").Replace(text)
	}
	return halfwidth.Trim(text)
}

// Excerpt shortens text for a message.
func Excerpt(text string) string {
	const longest = 40
	count := 0
	for at := range text {
		if count++; count > longest {
			return text[:at] + "…"
		}
	}
	return text
}
