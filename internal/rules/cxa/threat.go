package cxa

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// threat is a capture that would gain material, or at least lose none.
type threat struct {
	capture board.Move
	swap    line
	// clean is set if it gains by the strict scale too.
	clean bool
}

// threats are a scene's direct threats.
type threats []threat

func (ts threats) victims() (victims board.Bitboard) {
	for _, t := range ts {
		victims = victims.Or(board.Bit(t.capture.To()))
	}
	return victims
}

func (ts threats) isClean(victim board.Square) bool {
	return slices.ContainsFunc(ts, func(t threat) bool { return t.clean && t.capture.To() == victim })
}

// directThreats returns the attacker's threats to the suspects.
func (s *scene) directThreats(suspects board.Bitboard) (found threats) {
	var buffer moveBuffer
	hanging := s.allHanging(s.defender())
	for _, capture := range s.appendMoves(buffer[:0], suspects.And(s.position.Side(s.defender()))) {
		if s.isBarred(capture) {
			continue
		}
		swap := s.swap(capture, s.attacker, withBars)
		if swap.net > 0 && s.winsFight(capture, lenient, 0, hanging) {
			found = append(found, threat{capture, swap, s.winsFight(capture, strict, 1, hanging)})
		}
	}
	return found
}

// winsFight finds what a swap cannot: protectors that only appear with a
// check, and capturers that are needed where they stand.
func (s *scene) winsFight(capture board.Move, sc scale, goal int, hanging board.Bitboard) bool {
	f := fight{scale: sc, goal: goal, ignored: hanging.Without(board.Bit(capture.To())), defenderChecks: quietChecks}
	_, won := s.attackWith(&f, standing{}, capture)
	return won
}

// mayChase reports whether the rules let a kind of piece chase for ever.
func mayChase(kind board.Kind) bool { return kind == board.General || kind == board.Soldier }

// isExempt reports whether a threat is a general's or a soldier's, with no
// other piece to give check with it or to back it up.
func (s *scene) isExempt(capture board.Move) bool {
	if !mayChase(s.position.At(capture.From()).Kind()) {
		return false
	}
	point := board.Bit(capture.To())
	u := s.make(capture)
	defer s.unmake(u)
	if s.checkers(s.defender()).Without(point).Any() {
		return false
	}
	var buffer moveBuffer
	return !slices.ContainsFunc(s.appendMoves(buffer[:0], point), func(recapture board.Move) bool {
		return s.canRetake(recapture) && s.isSafe(recapture)
	})
}

func (s *scene) canRetake(recapture board.Move) bool {
	u := s.make(recapture)
	defer s.unmake(u)
	var buffer moveBuffer
	return slices.ContainsFunc(s.appendMoves(buffer[:0], board.Bit(recapture.To())), func(m board.Move) bool {
		return !s.isBarred(m)
	})
}

// preyOf returns the kind of a direct threat, if it has one, and whether the
// capturer carries it out alone.
func (s *scene) preyOf(capture board.Move) (prey Prey, single bool) {
	p := &s.position
	capturer := p.At(capture.From()).Kind()
	overOwnScreen := capturer == board.Cannon && board.Path(capture.From(), capture.To()).And(p.Side(s.attacker)).Any()
	single = !mayChase(capturer) && !overOwnScreen
	if p.At(capture.To()).Kind() == board.Chariot {
		return ChariotPrey, single
	}
	u := s.make(capture)
	defer s.unmake(u)
	for protector := range p.Side(s.defender()).All() {
		if p.Reach(protector).Has(capture.To()) {
			return 0, single // even a pinned one
		}
	}
	return LoosePrey, single
}
