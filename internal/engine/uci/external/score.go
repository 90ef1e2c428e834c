package external

import (
	"math"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/search"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/client"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	// maxEstimate keeps another engine's judgement from reading as a forced win.
	maxEstimate = 10_000
	longestMate = 400
)

var lossByRule = engine.Score{Centipawns: 2 - search.RuleWin}

func scoreOf(line client.Line, scale float64) engine.Score {
	if line.Mate != 0 {
		return mateIn(min(max(line.Mate, -longestMate), longestMate))
	}
	scaled := math.Round(float64(line.Centipawns) * scale)
	return engine.Score{Centipawns: int(min(max(scaled, -maxEstimate), maxEstimate))}
}

func mateIn(moves int) engine.Score {
	if moves > 0 {
		return engine.Score{Mate: moves, Centipawns: search.Mate - (2*moves - 1)}
	}
	return engine.Score{Mate: moves, Centipawns: -search.Mate - 2*moves}
}

// scoreBefore turns a position's score into that of the move that led to it.
func scoreBefore(after engine.Score) engine.Score {
	switch {
	case after.Mate > 0:
		return mateIn(-after.Mate)
	case after.Mate < 0:
		return mateIn(1 - after.Mate)
	default:
		return engine.Score{Centipawns: -after.Centipawns}
	}
}

// scoreOfVerdict values a move that ends the game.
func scoreOfVerdict(verdict xiangqi.Verdict, mover xiangqi.Color) engine.Score {
	winner, won := verdict.Result.Winner()
	switch {
	case !won:
		return engine.Score{}
	case verdict.Reason == xiangqi.Checkmate || verdict.Reason == xiangqi.Stalemate:
		return mateIn(1)
	case winner == mover:
		return engine.Score{Centipawns: search.RuleWin - 1}
	default:
		return lossByRule
	}
}
