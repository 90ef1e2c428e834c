package engine

import (
	"github.com/chuhe-xiangqi/chuhe/internal/engine/chances"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/search"
)

// Score is the value of a line for the side to move.
type Score struct {
	// Centipawns is about 400 for a horse. It is beyond ±29,000 for a forced
	// win or loss, and [Score.Kind] says what forces it.
	Centipawns int
	// Mate is the number of moves to a checkmate or stalemate, negative when
	// the side to move suffers it, and zero when none is found.
	Mate int
}

// ScoreKind says what a score rests on.
type ScoreKind string

// The kinds of score. All but the first are a forced win or loss.
const (
	EstimateScore  ScoreKind = "estimate"  // the engine's judgement
	MateScore      ScoreKind = "mate"      // a checkmate or stalemate
	RuleScore      ScoreKind = "rule"      // perpetual check or chase
	TablebaseScore ScoreKind = "tablebase" // an endgame table
)

// Kind returns what the score rests on.
func (s Score) Kind() ScoreKind {
	switch {
	case s.Mate != 0:
		return MateScore
	case search.IsRuleResult(s.Centipawns):
		return RuleScore
	case search.IsTableResult(s.Centipawns):
		return TablebaseScore
	default:
		return EstimateScore
	}
}

// WDL estimates the chances of a win, a draw and a loss, per thousand, if the
// engine played both sides.
func (s Score) WDL() (win, draw, loss int) {
	// docs/engine.md says how the curve was fitted.
	win, loss = chances.Curve{Margin: 150, Spread: 100}.PerThousand(s.Centipawns, s.Mate)
	return win, 1000 - win - loss, loss
}

func scoreOf(value int) Score {
	score := Score{Centipawns: value}
	if plies, isMate := search.MatePlies(value); isMate {
		score.Mate = (plies + 1) / 2
		if value < 0 {
			score.Mate = -score.Mate
		}
	}
	return score
}
