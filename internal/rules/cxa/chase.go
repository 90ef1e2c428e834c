package cxa

import "github.com/chuhe-xiangqi/chuhe/internal/rules/board"

// labelChase labels a move that neither checks nor threatens mate.
func (c *comparison) labelChase() (label Label) {
	spared := c.after.sparedByLoneDefender()
	old := c.before.directThreats(board.Everywhere())
	now := c.after.directThreats(board.Everywhere())
	for _, t := range now {
		victim := t.capture.To()
		isNew := !old.victims().Has(victim) || now.isClean(victim) && !old.isClean(victim) && !c.wasInCheck()
		if isNew && !spared.Has(victim) && !c.after.isExempt(t.capture) && !c.onlyFledFrom(victim) {
			label.addVictim(&c.after.position, victim, t.swap)
			label.addPrey(c.after.preyOf(t.capture))
		}
	}
	c.labelCombination(&label, old.victims().Or(now.victims()).Or(spared))
	label.Joint = label.Class == Chase && label.Single == 0
	return label
}

// sparedByLoneDefender returns the defender's advisors and elephants if the
// attacker has one fighting piece against several. It is holding a draw, and
// its attacks on those do not count.
func (s *scene) sparedByLoneDefender() board.Bitboard {
	p := &s.position
	guards := func(c board.Color) board.Bitboard {
		return p.Pieces(c, board.Advisor).Or(p.Pieces(c, board.Elephant))
	}
	fighters := func(c board.Color) int {
		return p.Side(c).Without(guards(c)).Without(p.Pieces(c, board.General)).Count()
	}
	if fighters(s.attacker) == 1 && fighters(s.defender()) > 1 {
		return guards(s.defender())
	}
	return board.Bitboard{}
}

// onlyFledFrom reports whether a victim hung already, and is threatened now
// only because the moved piece, which hung too, has got away.
func (c *comparison) onlyFledFrom(victim board.Square) bool {
	before, moved := &c.before, c.move.To()
	if c.after.isLegal(board.NewMove(moved, victim)) ||
		!before.hanging(before.defender(), board.Bit(victim)).Any() ||
		!before.hanging(before.attacker, board.Bit(c.move.From())).Any() {
		return false
	}
	var lifted board.Position
	for point := range c.after.position.Occupied().Without(board.Bit(moved)).All() {
		lifted.Put(c.after.position.At(point), point)
	}
	if lifted.Checkers(board.Red).Or(lifted.Checkers(board.Black)).Any() {
		return false
	}
	without := scene{effort: before.effort}
	without.begin(&lifted, before.attacker)
	without.barOffers()
	return len(without.directThreats(board.Bit(victim))) > 0
}
