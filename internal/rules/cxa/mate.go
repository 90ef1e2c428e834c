package cxa

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// mateChecks is the most consecutive checks that a mate may take.
const mateChecks = 4

// barring says whether a search keeps offered pieces from their captures.
type barring bool

const (
	withBars    barring = true
	withoutBars barring = false
)

func (s *scene) allows(m board.Move, bars barring) bool { return bars == withoutBars || !s.isBarred(m) }

type mateKey struct {
	hash   uint64
	checks int
}

// isSafe reports whether the opponent has no mate after a legal move.
func (s *scene) isSafe(m board.Move) bool {
	u := s.make(m)
	defer s.unmake(u)
	return !s.hasMate(mateChecks, withoutBars)
}

// hasMate reports whether the side to move mates with at most so many checks.
func (s *scene) hasMate(checks int, bars barring) bool {
	// The last check is quicker to search than to look up, and bars are not in the key.
	if checks <= 1 || s.effort.mates == nil || bars == withBars && s.hasBars {
		return s.matingCheck(checks, bars) != board.NoMove
	}
	key := mateKey{s.position.Hash() ^ s.muted.Digest(), checks}
	mates, known := s.effort.mates[key]
	if !known {
		mates = s.matingCheck(checks, bars) != board.NoMove
		s.effort.mates[key] = mates
	}
	return mates
}

// matingCheck returns the first move of a mate, or NoMove.
func (s *scene) matingCheck(checks int, bars barring) board.Move {
	var buffer moveBuffer
	for _, m := range s.appendChecks(buffer[:0], board.Everywhere()) {
		if s.allows(m, bars) && s.checkMates(m, checks, bars) {
			return m
		}
	}
	return board.NoMove
}

// checkMates reports whether a check is the first of at most so many that mate.
func (s *scene) checkMates(check board.Move, checks int, bars barring) bool {
	u := s.make(check)
	defer s.unmake(u)
	var buffer moveBuffer
	for _, answer := range s.answers(&buffer) {
		if checks == 1 || !s.answerLoses(answer, checks-1, bars) {
			return false
		}
	}
	return true
}

func (s *scene) answerLoses(answer board.Move, checks int, bars barring) bool {
	u := s.make(answer)
	defer s.unmake(u)
	return s.hasMate(checks, bars)
}

// startsMate reports whether any move of the attacker's, legal or not, starts a mate.
func (s *scene) startsMate(m board.Move, checks int) bool {
	var buffer moveBuffer
	isCheck := slices.Contains(s.appendChecks(buffer[:0], board.Bit(m.To())), m)
	return isCheck && !s.isBarred(m) && s.checkMates(m, checks, withBars)
}

// mateLine returns the mate that a check starts, against the longest defence.
func (s *scene) mateLine(check board.Move) []board.Move {
	u := s.make(check)
	defer s.unmake(u)
	var buffer moveBuffer
	var longest []board.Move
	for _, answer := range s.answers(&buffer) {
		if rest := s.shortestMateAfter(answer); len(rest) >= len(longest) {
			longest = append([]board.Move{answer}, rest...)
		}
	}
	return append([]board.Move{check}, longest...)
}

func (s *scene) shortestMateAfter(answer board.Move) []board.Move {
	u := s.make(answer)
	defer s.unmake(u)
	for checks := 1; checks < mateChecks; checks++ {
		if check := s.matingCheck(checks, withBars); check != board.NoMove {
			return s.mateLine(check)
		}
	}
	return nil
}
