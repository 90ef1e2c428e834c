package retrograde

import (
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// lanesOfAttack returns the runner's points with which another piece attacks a
// target that it aims at. The runner may block it, or be a cannon's screen.
func lanesOfAttack(kind board.Kind, from, target board.Square, taken board.Bitboard) board.Bitboard {
	path := board.Path(from, target)
	spare := path.And(taken).Count()
	if kind == board.Cannon {
		spare--
	}
	switch spare {
	case -1:
		return path
	case 0:
		return board.Everywhere().Without(path)
	default:
		return board.Bitboard{}
	}
}

// lanesOfRunnersAttack returns the points from which the runner attacks a target.
func lanesOfRunnersAttack(runner board.Piece, target board.Square, taken board.Bitboard) (lanes board.Bitboard) {
	for origins := board.Origins(runner, target); origins.Any(); origins = origins.Rest() {
		if from := origins.First(); board.Connects(runner.Kind(), from, target, taken) {
			lanes = lanes.Or(board.Bit(from))
		}
	}
	return lanes
}

// aimsAtGeneral reports whether a piece would attack the other side's general
// if the right points between were taken or clear.
func aimsAtGeneral(piece board.Piece, from, general board.Square) bool {
	if piece.Kind() == board.General {
		return from.File() == general.File()
	}
	return board.Origins(piece, general).Has(from)
}

// legalLanes returns the runner's points that make a legal position of a frame.
func (s *Solver) legalLanes(f *material.Frame, points *material.Points, turn board.Color) board.Bitboard {
	general := points[s.generals[turn.Other()]]
	lanes := board.Territory(s.Runner()).Without(f.Taken)
	for _, i := range s.checkers[turn] {
		if i == 0 {
			lanes = lanes.Without(lanesOfRunnersAttack(s.Runner(), general, f.Taken))
		} else if aimsAtGeneral(s.Pieces[i], points[i], general) {
			lanes = lanes.Without(lanesOfAttack(s.Pieces[i].Kind(), points[i], general, f.Taken))
		}
	}
	return lanes
}

// exposesGeneral reports whether the side that has captured a piece has left its general attacked.
func (s *Solver) exposesGeneral(points *material.Points, victim int, taken board.Bitboard) bool {
	side := s.Pieces[victim].Color()
	general := points[s.generals[side.Other()]]
	for _, i := range s.checkers[side] {
		piece := s.Pieces[i]
		if i != victim && aimsAtGeneral(piece, points[i], general) && board.Connects(piece.Kind(), points[i], general, taken) {
			return true
		}
	}
	return false
}
