package cxa

import "github.com/chuhe-xiangqi/chuhe/internal/rules/board"

// labelCombination adds to a label any material that checks and exchanges win
// after the move, and did not before. The ignored pieces are judged elsewhere.
func (c *comparison) labelCombination(label *Label, ignored board.Bitboard) {
	f := fight{scale: strict, goal: 1, ignored: ignored, attackerChecks: quietChecks, isCombination: true}
	proof, won := c.after.attack(&f, standing{})
	for won {
		earlier, wonBefore := c.before.attack(&f, standing{})
		if !wonBefore {
			label.addVictim(&c.after.position, proof.prize, proof.withoutAside())
			label.addPrey(c.after.preyOfCombination(f))
			return
		}
		// Whatever a line is sure to gain need not be searched for again.
		if f.goal = max(f.goal, earlier.net) + 1; proof.net < f.goal {
			proof, won = c.after.attack(&f, standing{})
		}
	}
}

// preyOfCombination returns the kind of a won combination, if it has one, and
// whether one piece can carry it out.
func (s *scene) preyOfCombination(f fight) (prey Prey, single bool) {
	forChariot := f
	forChariot.needsChariot = true
	if _, won := s.attack(&forChariot, standing{}); won {
		return ChariotPrey, s.hasSoloist(forChariot)
	}
	if s.hasSoloist(f) {
		return LoosePrey, true
	}
	return 0, false
}

func (s *scene) hasSoloist(f fight) bool {
	for piece := range s.position.Side(s.attacker).All() {
		f.soloist = board.Bit(piece)
		if _, won := s.attack(&f, standing{}); won {
			return true
		}
	}
	return false
}

// threatAfterChecks ends a run of checks with a capture that is a direct
// threat. Such a capture counts even if the fight after it comes out even.
func (s *scene) threatAfterChecks(f *fight, st standing) (proof line, won bool) {
	var buffer moveBuffer
	for _, capture := range s.appendCaptures(buffer[:0]) {
		worth := s.worth(f, st, capture)
		takesChariot := st.tookChariot || s.position.At(capture.To()).Kind() == board.Chariot
		if worth == 0 || st.net+worth <= 0 || !s.mayMove(f, capture) || f.needsChariot && !takesChariot {
			continue
		}
		swap := s.swap(capture, s.attacker, withBars)
		if swap.net > 0 && st.net+swap.net > 0 && s.winsFight(capture, lenient, 0, s.allHanging(s.defender())) {
			swap.net = f.goal // no more than that is sure
			return swap.withPrize(s.origin[capture.To()], worth), true
		}
	}
	return line{}, false
}
