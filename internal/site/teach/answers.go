package teach

import (
	"context"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// answers is the judge of an item to find.
type answers struct {
	exercise.Lines
	round int
}

// Respond accepts the coach's moves, and any mate. Where the coach has given several
// replies to a move, each new attempt meets the next of them.
func (a answers) Respond(ctx context.Context, state exercise.State, move xiangqi.Move) (exercise.Response, error) {
	if mates(state.Game.Position(), move) {
		return exercise.Response{Status: exercise.Solved}, nil
	}
	lines, played := a.Lines, append(slices.Clip(state.Line), move)
	if replies := following(lines, played); len(replies) > 1 {
		chosen := append(played, replies[a.turnAt(played)%len(replies)])
		lines = slices.DeleteFunc(slices.Clone(lines), func(line []xiangqi.Move) bool { return !begins(line, chosen) })
	}
	return lines.Respond(ctx, state, move)
}

// turnAt counts the earlier rounds that have come to the reply after these moves. Each
// choice of replies on the way sends only a share of the rounds there.
func (a answers) turnAt(played []xiangqi.Move) int {
	turn := a.round
	for ply := 1; ply < len(played); ply += 2 {
		turn /= max(len(following(a.Lines, played[:ply])), 1)
	}
	return turn
}

// following returns the different moves with which the lines go on after some moves.
func following(lines [][]xiangqi.Move, played []xiangqi.Move) (moves []xiangqi.Move) {
	for _, line := range lines {
		if len(line) > len(played) && begins(line, played) && !slices.Contains(moves, line[len(played)]) {
			moves = append(moves, line[len(played)])
		}
	}
	return moves
}

// mates reports whether the moves are legal and leave the other side without one.
func mates(position xiangqi.Position, moves ...xiangqi.Move) bool {
	for _, move := range moves {
		var err error
		if position, err = position.Play(move); err != nil {
			return false
		}
	}
	return len(position.LegalMoves()) == 0
}
