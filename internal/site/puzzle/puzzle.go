// Package puzzle finds tactics in games, keeps them, and rates both the puzzles
// and the people who try them.
package puzzle

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Puzzle is a position with one way to win.
type Puzzle struct {
	Start xiangqi.Position
	// Lead is the opponent's move that led to Start.
	Lead xiangqi.Move
	// Solution has the solver's moves and the replies. It ends on the solver's.
	Solution []xiangqi.Move
}

// ID follows from the position, so a puzzle that is found twice is kept once.
func (p Puzzle) ID() string { return strconv.FormatUint(p.Start.Hash(), 36) }

// Steps returns the number of moves that the solver makes.
func (p Puzzle) Steps() int { return (len(p.Solution) + 1) / 2 }

// Positions returns Start and the position after each move of the solution.
func (p Puzzle) Positions() []xiangqi.Position {
	positions := []xiangqi.Position{p.Start}
	for i, move := range p.Solution {
		positions = append(positions, after(positions[i], move))
	}
	return positions
}

// Mates reports whether the solution ends the game.
func (p Puzzle) Mates() bool { return hasNoMove(p.Positions()[len(p.Solution)]) }

// Accepts reports whether a move is right after so many plies of the solution.
// Any move that mates at once is.
func (p Puzzle) Accepts(ply int, move xiangqi.Move) bool {
	next, err := p.Positions()[ply].Play(move)
	return err == nil && (move == p.Solution[ply] || hasNoMove(next))
}

// String returns the puzzle as "FEN; lead; solution", which Parse reads.
func (p Puzzle) String() string {
	moves := make([]string, len(p.Solution))
	for i, move := range p.Solution {
		moves[i] = move.String()
	}
	return fmt.Sprintf("%s; %s; %s", p.Start.FEN(), p.Lead, strings.Join(moves, " "))
}

// Parse reads what String wrote, and checks that the solution can be played.
func Parse(line string) (p Puzzle, err error) {
	fields := strings.Split(line, "; ")
	if len(fields) != 3 {
		return p, errors.New("a puzzle is a FEN, a move and a solution, with semicolons between")
	}
	if p.Start, err = xiangqi.ParseFEN(fields[0]); err != nil {
		return p, err
	}
	if p.Lead, err = xiangqi.ParseMove(fields[1]); err != nil {
		return p, err
	}
	position := p.Start
	for text := range strings.FieldsSeq(fields[2]) {
		move, err := xiangqi.ParseMove(text)
		if err != nil {
			return p, err
		}
		if position, err = position.Play(move); err != nil {
			return p, err
		}
		p.Solution = append(p.Solution, move)
	}
	if len(p.Solution)%2 == 0 {
		return p, errors.New("a solution must end on the solver's move")
	}
	return p, nil
}

// after plays a move that is known to be legal.
func after(position xiangqi.Position, move xiangqi.Move) xiangqi.Position {
	next, _ := position.Play(move)
	return next
}

// hasNoMove covers checkmate and stalemate, which both lose.
func hasNoMove(position xiangqi.Position) bool { return position.Perft(1) == 0 }
