package curriculum

import (
	"errors"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A sight is a position as the learner sees it, for asking what it shows.
type sight struct {
	xiangqi.Position
	side xiangqi.Color // the learner's
}

func (s sight) after(move xiangqi.Move) sight { return sight{must(s.Play(move)), s.side} }

func (s sight) find(side xiangqi.Color, kind xiangqi.Kind) (squares []xiangqi.Square) {
	for square := range xiangqi.Square(xiangqi.Squares) {
		if s.At(square) == xiangqi.NewPiece(side, kind) {
			squares = append(squares, square)
		}
	}
	return squares
}

// target returns the point of the opponent's general.
func (s sight) target() xiangqi.Square { return s.find(s.side.Other(), xiangqi.General)[0] }

// isOn reports whether a square is among some points, or their mirror images. They are
// named as if the learner were Red.
func (s sight) isOn(square xiangqi.Square, points string) bool {
	rank := square.Rank()
	if s.side == xiangqi.Black {
		rank = xiangqi.Ranks - 1 - rank
	}
	file := min(square.File(), xiangqi.Files-1-square.File())
	return strings.Contains(points, xiangqi.NewSquare(file, rank).String())
}

// without returns the position with a piece taken off, unless that exposes a general
// that could not be left so.
func (s sight) without(square xiangqi.Square) (sight, bool) {
	setup := s.Setup()
	setup.Board[square] = xiangqi.NoPiece
	position, err := setup.Position()
	return sight{position, s.side}, err == nil
}

// attacks lists the learner's checks, and attacks on chariots, horses and cannons.
func (s sight) attacks() (attacks []xiangqi.Move) {
	for _, threat := range s.Threats(s.side) {
		switch s.At(threat.Victim).Kind() {
		case xiangqi.Chariot, xiangqi.Horse, xiangqi.Cannon:
			attacks = append(attacks, xiangqi.Move{From: threat.Attacker, To: threat.Victim})
		}
	}
	if s.Turn() != s.side {
		for _, checker := range s.Checkers() {
			attacks = append(attacks, xiangqi.Move{From: checker, To: s.target()})
		}
	}
	return attacks
}

// attacksSince lists the attacks that an earlier position did not have.
func (s sight) attacksSince(earlier sight) []xiangqi.Move {
	old := earlier.attacks()
	return slices.DeleteFunc(s.attacks(), func(attack xiangqi.Move) bool { return slices.Contains(old, attack) })
}

// between returns the occupied points between two that share a file or a rank.
func (s sight) between(a, b xiangqi.Square) (occupied []xiangqi.Square) {
	for square := min(a, b) + 1; square < max(a, b); square++ {
		onFile := square.File() == a.File() && a.File() == b.File()
		if (onFile || a.Rank() == b.Rank()) && s.At(square) != xiangqi.NoPiece {
			occupied = append(occupied, square)
		}
	}
	return occupied
}

// refusalOf says why a move is illegal, if it is.
func (s sight) refusalOf(move xiangqi.Move) xiangqi.Refusal {
	_, err := s.Play(move)
	if refusal, refused := errors.AsType[*xiangqi.MoveError](err); refused {
		return refusal.Cause
	}
	return ""
}
