// Package retrograde solves a class of endgames backwards from its mates.
//
// It works on all the positions of a frame at once, as a bitboard of the
// runner's points, which it calls lanes. See [material.Layout].
package retrograde

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// Solver solves one class. Its pairs of arrays are indexed by the side to move.
type Solver struct {
	*material.Layout
	crew Crew

	// generals and checkers index Pieces. The checkers are the attackers and the general.
	generals [2]int
	checkers [2][]int
	moves    [2][]groupMoves
	mirrors  []int32

	// legal holds each frame's positions, and captures those that have a capture.
	legal, captures [2][]board.Bitboard
	// values holds an entry's value once it is decided, and that of its best capture before.
	values [2][]Value
	// race is kept for its arrays.
	race *race
}

// Memory returns about the most bytes that solving a class takes, with the result of one lookup.
func Memory(l *material.Layout) int64 {
	// A frame has eight bitboards, two distances, and at worst two findings in lists that grow.
	const perFrame, perEntry = 8*16 + 2*2 + 2*2*24, 3 * 2
	bytes := int64(l.Frames)*perFrame + int64(l.Entries())*perEntry
	if l.Class.Attackers(board.Black) > 0 {
		return 2 * bytes // the search for traps leaves garbage, and the collector lets the heap double
	}
	return bytes + bytes/4
}

// NewSolver finds the legal positions of a class.
func NewSolver(ctx context.Context, l *material.Layout, crew Crew) (*Solver, error) {
	s := &Solver{Layout: l, crew: crew, mirrors: mirrorsOfRest(l)}
	for i, piece := range l.Pieces {
		side, kind := piece.Color(), piece.Kind()
		if kind == board.General {
			s.generals[side] = i
		}
		if kind != board.Advisor && kind != board.Elephant {
			s.checkers[side] = append(s.checkers[side], i)
		}
	}
	for i, digit := range l.Digits {
		side := digit.Pieces[0].Color()
		s.moves[side] = append(s.moves[side], newGroupMoves(l, i))
	}
	for _, turn := range board.Colors {
		s.legal[turn] = make([]board.Bitboard, l.Frames)
		s.captures[turn] = make([]board.Bitboard, l.Frames)
		s.values[turn] = make([]Value, l.Entries())
	}
	return s, s.eachChunk(ctx, s.findLegal)
}

func (s *Solver) findLegal(c chunk) {
	for frame := c.first; frame < c.end; frame++ {
		f := s.Frame(frame)
		if s.Collides(&f) {
			continue
		}
		points := s.PointsOf(&f)
		for _, turn := range board.Colors {
			s.legal[turn][frame] = s.legalLanes(&f, &points, turn)
		}
	}
}

// Legal returns the lanes of each frame that are legal positions.
func (s *Solver) Legal(turn board.Color) []board.Bitboard { return s.legal[turn] }

// Values returns what the last call of Solve found for each entry.
func (s *Solver) Values(turn board.Color) []Value { return s.values[turn] }

// Solve finds every position's value by one measure.
func (s *Solver) Solve(ctx context.Context, measure Measure, lookup Lookup) error {
	for _, turn := range board.Colors {
		clear(s.values[turn])
		clear(s.captures[turn])
	}
	if err := s.followCaptures(ctx, measure, lookup); err != nil {
		return err
	}
	if s.race == nil {
		s.race = newRace(s)
	}
	// Even an unarmed side might win, by leaving the other no move.
	for _, winner := range board.Colors {
		if err := s.race.run(ctx, winner, measure); err != nil {
			return err
		}
	}
	return nil
}
