// Package moment finds, in the review of a lost game, the one move that decided
// it, and offers that position to the loser as an exercise.
package moment

import (
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/review"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Verdict says what decided a lost game.
type Verdict string

// The verdicts. After the last two, the position was not lost.
const (
	Decided Verdict = "decided" // by one move
	Gradual Verdict = "gradual" // by many small steps, or by the starting position
	OnTime  Verdict = "time"
	Early   Verdict = "early" // resigned or left
)

// NoPly is the Ply of a game in which the loser made no mistake worth retrying.
const NoPly = -1

// Moment is what a loser should look at.
type Moment struct {
	Verdict Verdict
	// Ply counts the moves before the deciding one. If none decided the game, it
	// leads to the costliest.
	Ply int
}

// These are all winning chances.
const (
	lostBelow    = 0.25
	safeAbove    = 0.6  // throwing a win away does not yet lose the game
	decisiveLoss = 0.15 // if it is never won back
	retriedLoss  = 0.08 // a review also marks mates in games that are lost anyway
)

// Find takes the findings on all the moves of a game that loser has lost.
func Find(played *game.State, loser xiangqi.Color, findings []review.Finding) Moment {
	moves := ownMoves(played.Start.Turn(), loser, findings)
	if finalChance(played, loser, findings) >= lostBelow {
		verdict := Early
		if played.Reason == game.ByTimeout {
			verdict = OnTime
		}
		return Moment{verdict, costliest(moves)}
	}
	if ply := deciding(moves); ply != NoPly {
		return Moment{Decided, ply}
	}
	return Moment{Gradual, costliest(moves)}
}

type ownMove struct {
	review.Finding
	ply int
}

func ownMoves(first, side xiangqi.Color, findings []review.Finding) (moves []ownMove) {
	mover := first
	for ply, finding := range findings {
		if mover == side {
			moves = append(moves, ownMove{finding, ply})
		}
		mover = mover.Other()
	}
	return moves
}

func finalChance(played *game.State, side xiangqi.Color, findings []review.Finding) float64 {
	lastMovers := findings[len(findings)-1].Played.Chance()
	if played.Turn() == side {
		return 1 - lastMovers
	}
	return lastMovers
}

// deciding returns the move with the greatest lasting loss. A weak opponent gives
// much back, and a blunder that went unpunished has decided nothing.
func deciding(moves []ownMove) int {
	ply, greatest := NoPly, decisiveLoss
	bestLater := 0.0
	for i := len(moves) - 1; i >= 0; i-- {
		move := moves[i]
		lasting := min(move.Best.Chance(), safeAbove) - max(move.Played.Chance(), bestLater)
		if lasting >= greatest && move.Grade() != "" {
			ply, greatest = move.ply, lasting
		}
		bestLater = max(bestLater, move.Best.Chance())
	}
	return ply
}

func costliest(moves []ownMove) int {
	ply, greatest := NoPly, retriedLoss
	for _, move := range moves {
		if move.Loss() >= greatest && move.Grade() != "" {
			ply, greatest = move.ply, move.Loss()
		}
	}
	return ply
}

// Loser returns the side on which a user has lost a game against somebody else.
func Loser(played *game.State, user int64) (side xiangqi.Color, lost bool) {
	side, seated := played.SideOf(user)
	return side, seated && played.Opponent != game.Self && played.Result == xiangqi.WinFor(side.Other())
}
