package cxa

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// scene is a position under examination, with the attacker to move at first.
type scene struct {
	position board.Position
	attacker board.Color
	// origin says where the piece on each point stood at first.
	origin [board.Squares]board.Square
	// muted holds the pieces that give no check until they move.
	muted board.Bitboard
	// bars holds, by origin, the points on which an offered piece may not capture.
	bars    [board.Squares]board.Bitboard
	hasBars bool
	effort  *effort
}

// effort is what all the scenes of one move share.
type effort struct {
	// left counts down the moves that may still be tried.
	left int
	// mates is nil if nothing is to be remembered.
	mates map[mateKey]bool
}

func (e *effort) spent() bool { return e.left < 0 }

// begin sets up p with the attacker to move. Any check on the attacker is
// muted, to show what it threatened apart from having to answer.
func (s *scene) begin(p *board.Position, attacker board.Color) {
	s.position, s.attacker, s.muted = *p, attacker, p.Checkers(attacker)
	if p.Turn() != attacker {
		s.position.Pass()
	}
	for point := range s.origin {
		s.origin[point] = board.Square(point)
	}
}

func (s *scene) defender() board.Color { return s.attacker.Other() }

// undo is what it takes to unmake a move.
type undo struct {
	move           board.Move
	captured       board.Piece
	capturedOrigin board.Square
	muted          board.Bitboard
}

func (s *scene) make(m board.Move) undo {
	s.effort.left--
	u := undo{m, s.position.Make(m), s.origin[m.To()], s.muted}
	s.origin[m.To()] = s.origin[m.From()]
	s.muted = s.muted.Without(touchedBy(m))
	return u
}

func (s *scene) unmake(u undo) {
	s.position.Unmake(u.move, u.captured)
	s.origin[u.move.From()] = s.origin[u.move.To()]
	s.origin[u.move.To()] = u.capturedOrigin
	s.muted = u.muted
}

func touchedBy(m board.Move) board.Bitboard { return board.Bit(m.From()).Or(board.Bit(m.To())) }

func (s *scene) checkers(c board.Color) board.Bitboard {
	return s.position.Checkers(c).Without(s.muted)
}

func (s *scene) inCheck() bool { return s.checkers(s.position.Turn()).Any() }

func (s *scene) isCapture(m board.Move) bool { return s.position.At(m.To()) != board.NoPiece }

func (s *scene) isBarred(m board.Move) bool {
	return s.bars[s.origin[m.From()]].Has(m.To()) && s.isCapture(m)
}

// moveBuffer lets a caller keep a list of moves on its own stack.
type moveBuffer [board.MaxMoves]board.Move

// appendMoves adds the legal moves to the wanted points. There are none once
// the effort is spent, so that every search ends at once.
func (s *scene) appendMoves(moves []board.Move, wanted board.Bitboard) []board.Move {
	p, us := &s.position, s.position.Turn()
	if s.effort.spent() {
		return moves
	}
	if !s.muted.Any() {
		var sets board.MoveSets
		p.GenerateTo(&sets, us, wanted)
		return sets.Append(moves)
	}
	// The generator knows of no muted pieces, so each move has to be tried.
	wanted = wanted.Without(p.Side(us)).Without(board.Bit(p.General(us.Other())))
	for from := range p.Side(us).All() {
		for to := range p.Reach(from).And(wanted).All() {
			u := s.make(board.NewMove(from, to))
			if !s.checkers(us).Any() {
				moves = append(moves, u.move)
			}
			s.unmake(u)
		}
	}
	return moves
}

func (s *scene) appendCaptures(moves []board.Move) []board.Move {
	return s.appendMoves(moves, s.position.Side(s.position.Turn().Other()))
}

// answers lists every legal move, with the captures first since they refute most.
func (s *scene) answers(buffer *moveBuffer) []board.Move {
	moves, captures := s.appendMoves(buffer[:0], board.Everywhere()), 0
	for i, m := range moves {
		if s.isCapture(m) {
			moves[captures], moves[i] = m, moves[captures]
			captures++
		}
	}
	return moves
}

// appendChecks adds the legal moves to the wanted points that give check.
func (s *scene) appendChecks(moves []board.Move, wanted board.Bitboard) []board.Move {
	p := &s.position
	if !s.muted.Any() && !s.effort.spent() {
		var sets board.MoveSets
		p.GenerateTo(&sets, p.Turn(), wanted)
		return p.AppendChecks(moves, &sets)
	}
	var buffer moveBuffer
	for _, m := range s.appendMoves(buffer[:0], wanted) {
		u := s.make(m)
		if s.inCheck() {
			moves = append(moves, m)
		}
		s.unmake(u)
	}
	return moves
}

func (s *scene) isLegal(m board.Move) bool {
	var buffer moveBuffer
	return slices.Contains(s.appendMoves(buffer[:0], board.Bit(m.To())), m)
}
