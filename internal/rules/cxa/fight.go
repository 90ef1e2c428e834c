package cxa

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

const (
	// fightMoves is how many moves the attacker has in a fight.
	fightMoves = 5
	// quietChecks is the allowance of a side that may check without capturing.
	quietChecks = 3
)

// fight asks whether the attacker can force its net gain up to a goal, when
// both sides only capture, answer checks and give a few quiet ones.
type fight struct {
	scale scale
	goal  int
	// ignored pieces are worth nothing until they move.
	ignored                        board.Bitboard
	attackerChecks, defenderChecks int

	// The rest concerns combinations alone.
	isCombination bool
	needsChariot  bool
	// soloist, if not empty, holds the origin of the one piece that may move and check.
	soloist board.Bitboard
}

// standing is how far a fight has come.
type standing struct {
	net, played                    int
	attackerChecks, defenderChecks int // the quiet checks given
	touched                        board.Bitboard
	tookChariot, letUp             bool // letUp is set by an attacker's move that is no check
}

func (f *fight) isReached(st standing) bool {
	return st.net >= f.goal && (st.tookChariot || !f.needsChariot)
}

// worth returns what a move takes, by the rules of the fight.
func (s *scene) worth(f *fight, st standing, m board.Move) int {
	mover, unmoved := s.position.At(m.From()), !st.touched.Has(m.To())
	isExempt := f.isCombination && mover.Color() == s.attacker && mayChase(mover.Kind())
	if unmoved && (isExempt || f.ignored.Has(m.To())) {
		return 0
	}
	return f.scale.value(&s.position, m.To(), s.attacker)
}

// fightingMoves lists the moves of a fight, with the largest captures first.
func (s *scene) fightingMoves(buffer *moveBuffer, inCheck, mayCheck bool) []board.Move {
	p, moves := &s.position, buffer[:0]
	if inCheck {
		moves = s.appendMoves(moves, board.Everywhere())
	} else {
		moves = s.appendCaptures(moves)
	}
	slices.SortStableFunc(moves, func(a, b board.Move) int {
		return pieceValues[p.At(b.To()).Kind()] - pieceValues[p.At(a.To()).Kind()]
	})
	if mayCheck && !inCheck {
		moves = s.appendChecks(moves, board.Everywhere().Without(p.Occupied()))
	}
	return moves
}

// attack plays out a fight from the attacker's turn.
func (s *scene) attack(f *fight, st standing) (best line, won bool) {
	inCheck := s.inCheck()
	if st.played == fightMoves || f.isReached(st) && !inCheck {
		return line{net: st.net}, f.isReached(st)
	}
	if f.isCombination && f.goal == 1 && st.played > 0 && !st.letUp {
		if best, won = s.threatAfterChecks(f, st); won {
			return best, true
		}
	}
	var buffer moveBuffer
	for _, m := range s.fightingMoves(&buffer, inCheck, st.attackerChecks < f.attackerChecks) {
		next := st
		if !inCheck && !s.isCapture(m) {
			next.attackerChecks++
		}
		if best, won = s.attackWith(f, next, m); won {
			return best, true
		}
	}
	return line{}, false
}

func (s *scene) mayMove(f *fight, m board.Move) bool {
	return !s.isBarred(m) && (!f.soloist.Any() || f.soloist.Has(s.origin[m.From()]))
}

// attackWith plays out a fight from one move of the attacker's.
func (s *scene) attackWith(f *fight, st standing, m board.Move) (best line, won bool) {
	if !s.mayMove(f, m) {
		return line{}, false
	}
	worth := s.worth(f, st, m)
	st.net += worth
	st.played++
	st.touched = st.touched.Or(touchedBy(m))
	st.tookChariot = st.tookChariot || worth > 0 && s.position.At(m.To()).Kind() == board.Chariot

	u := s.make(m)
	defer s.unmake(u)
	checkers := s.checkers(s.defender())
	if f.soloist.Any() && checkers.Without(board.Bit(m.To())).Any() {
		return line{}, false
	}
	st.letUp = st.letUp || !checkers.Any()
	// Safety costs most, so only a move that would win is tested for it.
	if best, won = s.defend(f, st, m.To(), checkers.Any()); !won || s.hasMate(mateChecks, withoutBars) {
		return line{}, false
	}
	return best.after(m).withPrize(u.capturedOrigin, worth), true
}

// defend plays out a fight from the defender's turn, and reports whether the
// attacker wins it. The attacker's last move reached the point given.
func (s *scene) defend(f *fight, st standing, last board.Square, inCheck bool) (worst line, won bool) {
	if !inCheck && !f.isReached(st) {
		return line{}, false
	}
	worst, hasChoice := line{net: st.net}, !inCheck // out of check, the defender may stop
	var buffer moveBuffer
	for _, m := range s.fightingMoves(&buffer, inCheck, st.defenderChecks < f.defenderChecks) {
		if m.To() == last && !s.isSafe(m) {
			continue
		}
		next := st
		next.net -= s.worth(f, st, m)
		next.touched = st.touched.Or(touchedBy(m))
		if !inCheck && !s.isCapture(m) {
			next.defenderChecks++
		}
		u := s.make(m)
		rest, won := s.attack(f, next)
		s.unmake(u)
		if !won {
			return line{}, false
		}
		if !hasChoice || rest.net < worst.net {
			worst, hasChoice = rest.after(m), true
		}
	}
	return worst, hasChoice || f.isReached(st)
}
