package cxa

import "github.com/chuhe-xiangqi/chuhe/internal/rules/board"

// scale values soldiers that have crossed the river. The book lets their value
// float, so one scale doubts the attacker and the other favours it.
type scale struct{ attackersSoldier, defendersSoldier int }

var (
	strict  = scale{attackersSoldier: 14, defendersSoldier: 2}
	lenient = scale{attackersSoldier: 3, defendersSoldier: 10}
)

var pieceValues = [board.Kinds]int{
	board.Chariot:  20,
	board.Horse:    10,
	board.Cannon:   10,
	board.Advisor:  3,
	board.Elephant: 3,
}

// value returns the worth of the piece on a point, or zero if there is none.
func (sc scale) value(p *board.Position, point board.Square, attacker board.Color) int {
	piece := p.At(point)
	switch {
	case piece.Kind() != board.Soldier || point.OnSideOf(piece.Color()):
		return pieceValues[piece.Kind()]
	case piece.Color() == attacker:
		return sc.attackersSoldier
	default:
		return sc.defendersSoldier
	}
}

// swap returns a capture, followed by both sides' safe recaptures on its point
// for as long as they pay. The line's net is what the first capturer gains.
func (s *scene) swap(capture board.Move, attacker board.Color, bars barring) line {
	gain := strict.value(&s.position, capture.To(), attacker)
	u := s.make(capture)
	defer s.unmake(u)
	var buffer moveBuffer
	var best line
	for _, recapture := range s.appendMoves(buffer[:0], board.Bit(capture.To())) {
		if !s.allows(recapture, bars) {
			continue
		}
		if reply := s.swap(recapture, attacker, bars); reply.net > best.net && s.isSafe(recapture) {
			best = reply
		}
	}
	best.net = gain - best.net
	return best.after(capture)
}

// hanging returns those of a side's suspects that can be taken with a gain.
func (s *scene) hanging(side board.Color, suspects board.Bitboard) (hang board.Bitboard) {
	if s.position.Turn() == side {
		s.position.Pass()
		defer s.position.Pass()
	}
	var buffer moveBuffer
	for _, capture := range s.appendMoves(buffer[:0], suspects.And(s.position.Side(side))) {
		if !hang.Has(capture.To()) && s.swap(capture, side.Other(), withoutBars).net > 0 {
			hang = hang.Or(board.Bit(capture.To()))
		}
	}
	return hang
}

func (s *scene) allHanging(side board.Color) board.Bitboard {
	return s.hanging(side, board.Everywhere())
}
