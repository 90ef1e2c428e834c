// Package review has the engine judge every move of a game, and says what went
// wrong: as data, as annotated moves or as a page. Queue does it in the background.
package review

import (
	"math"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Line is a move, the play expected after it, and its value for the mover.
type Line struct {
	Moves      []xiangqi.Move `json:"moves"`
	Centipawns int            `json:"centipawns"`
	Mate       int            `json:"mate,omitempty"`
	// Table is nil unless the value is from an endgame table.
	Table *Verdict `json:"table,omitempty"`
}

// Score returns the line's value for the mover.
func (l Line) Score() engine.Score { return engine.Score{Centipawns: l.Centipawns, Mate: l.Mate} }

// Chance returns the mover's winning chances, from 0 to 1.
func (l Line) Chance() float64 { return analysis.Chance(l.Score()) }

// Finding compares one move with the best in its position. Only findings are
// stored; all judgement follows from them.
type Finding struct {
	Best   Line `json:"best"`
	Played Line `json:"played"`

	// Withheld says why this reader gets a blank in place of the finding.
	Withheld string `json:"-"`
}

// Withhold replaces one of a game's findings with a blank, which holds only the
// move and the score before it. The plies must be withheld in order.
func Withhold(findings []Finding, ply int, why string) {
	blank := Line{Moves: findings[ply].Played.Moves[:1]}
	if ply > 0 {
		score := analysis.Opposite(findings[ply-1].Played.Score())
		blank.Centipawns, blank.Mate = score.Centipawns, score.Mate
	}
	findings[ply] = Finding{Best: blank, Played: blank, Withheld: why}
}

// Grade says how bad a move was. It is empty for a sound one.
type Grade string

// The grades.
const (
	Inaccuracy Grade = "inaccuracy"
	Mistake    Grade = "mistake"
	Blunder    Grade = "blunder"
)

// Grades lists the grades, the mildest first.
func Grades() []Grade { return []Grade{Inaccuracy, Mistake, Blunder} }

// The winning chances that a move must lose to earn each grade.
const (
	inaccuracyLoss = 0.08
	mistakeLoss    = 0.15
	blunderLoss    = 0.25
)

// shortMate is a mate that is worth pointing out even in a decided game.
const shortMate = 3

// Loss returns the winning chances that the move gave away.
func (f Finding) Loss() float64 {
	switch {
	case f.isTooSlow():
		return inaccuracyLoss // the score says a draw, but the win often still fits
	case f.keepsResult():
		return 0
	default:
		return max(f.Best.Chance()-f.Played.Chance(), 0)
	}
}

// Grade judges the move.
func (f Finding) Grade() Grade {
	switch loss := f.Loss(); {
	case f.keepsResult():
		return ""
	case loss >= blunderLoss:
		return Blunder
	case loss >= mistakeLoss:
		return Mistake
	case loss >= inaccuracyLoss,
		f.ByTable(), // the result has changed, but the move limit might have drawn it anyway
		f.missesMate() && f.Best.Mate <= shortMate,
		f.allowsMate() && -f.Played.Mate <= shortMate:
		return Inaccuracy
	default:
		return ""
	}
}

func (f Finding) missesMate() bool { return f.Best.Mate > 0 && f.Played.Mate <= 0 }
func (f Finding) allowsMate() bool { return f.Played.Mate < 0 && f.Best.Mate >= 0 }

// Glyph returns the mark of a grade that is not empty.
func (g Grade) Glyph() record.Glyph {
	switch g {
	case Blunder:
		return record.Blunder
	case Mistake:
		return record.Mistake
	default:
		return record.Dubious
	}
}

// Tally sums up one side's play.
type Tally struct {
	Moves    int
	Accuracy float64 // from 0 to 100
	Grades   map[Grade]int
}

// halvingLoss is the typical loss a move at which accuracy falls to 50.
const halvingLoss = 0.15

// Tallies returns each side's tally, by colour. Accuracy follows the root mean
// square of the losses, so that many easy moves do not hide a blunder.
func Tallies(first xiangqi.Color, findings []Finding) [2]Tally {
	tallies := [2]Tally{{Grades: map[Grade]int{}}, {Grades: map[Grade]int{}}}
	var squares [2]float64
	side := first
	for _, finding := range findings {
		if finding.Withheld == "" {
			tallies[side].Moves++
		}
		if grade := finding.Grade(); grade != "" {
			tallies[side].Grades[grade]++
		}
		squares[side] += finding.Loss() * finding.Loss()
		side = side.Other()
	}
	for side := range tallies {
		typical := math.Sqrt(squares[side] / float64(max(tallies[side].Moves, 1)))
		tallies[side].Accuracy = 100 * math.Exp2(-typical/halvingLoss)
	}
	return tallies
}
