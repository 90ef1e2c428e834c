package nnue

import (
	"github.com/chuhe-xiangqi/chuhe/internal/engine/one"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// The relations of [Shape.Tactics] need every point that each side attacks.
const (
	// An officer's kind, whether it is attacked, and its moves to safe points.
	freedomAt = 0
	freedoms  = 10

	// An attacked piece: its kind, the cheapest attacker's class, whether it is
	// defended, and whether it has crossed the river.
	exposureAt      = freedomAt + officerKinds*2*freedoms
	attackerClasses = 3

	// For each kind of officer, whether it has no check, only checks on guarded
	// points, or a safe one; with the number of the enemy general's safe moves.
	checksAt   = exposureAt + kinds*attackerClasses*2*2
	maxEscapes = 2

	// The number of points attacked in the enemy's palace, with that of its advisors.
	pressureAt   = checksAt + 3*3*3*(maxEscapes+1)
	palacePoints = 9

	// The officers that attack that palace, with the number of advisors and elephants.
	besiegersAt  = pressureAt + (palacePoints+1)*3
	maxDefenders = 4

	tacticsPerSide   = besiegersAt + officerSets*(maxDefenders+1)
	tacticsRelations = 2 * tacticsPerSide
)

// attacks holds the points that a side attacks. Each set includes the one before.
type attacks struct {
	// byLesser is by soldiers, advisors and elephants; byMinor also by horses and cannons.
	byLesser, byMinor, byAny board.Bitboard
	besiegers                int
}

func palaceOf(c board.Color) board.Bitboard { return board.Territory(board.NewPiece(c, board.General)) }

func (l *Relations) addTactics(p *board.Position) {
	us, them := p.Turn(), p.Turn().Other()
	var ours, theirs attacks
	l.findAttacks(&ours, p, us)
	l.findAttacks(&theirs, p, them)
	l.addSafety(p, us, tacticsAt, &ours, &theirs)
	l.addSafety(p, them, tacticsAt+tacticsPerSide, &theirs, &ours)
	l.addSiege(p, us, tacticsAt, &ours, &theirs)
	l.addSiege(p, them, tacticsAt+tacticsPerSide, &theirs, &ours)
}

func (l *Relations) findAttacks(a *attacks, p *board.Position, us board.Color) {
	side, palace := &l.sides[us&1], palaceOf(us.Other())
	var besiegers [officerKinds]int
	var fire board.Bitboard
	for _, o := range side.officers[:side.count] {
		attacked := o.reach
		if o.kind == cannon {
			attacked = p.CannonFire(o.at)
			fire = fire.Or(attacked)
		}
		besiegers[o.kind] += one.If(attacked.And(palace).Any())
	}
	a.byLesser = p.LesserReach(us)
	a.byMinor = a.byLesser.Or(side.reaches[horse]).Or(fire)
	a.byAny = a.byMinor.Or(side.reaches[chariot]).Or(p.Reach(p.General(us)))
	a.besiegers = officerSet(besiegers[horse], besiegers[chariot], besiegers[cannon])
}

// addSafety adds how free a side's officers are, and which of its pieces are attacked.
func (l *Relations) addSafety(p *board.Position, us board.Color, first int, ours, theirs *attacks) {
	side, own := &l.sides[us&1], p.Side(us)
	for _, o := range side.officers[:side.count] {
		safeMoves := min(o.reach.Without(own).Without(theirs.byAny).Count(), freedoms-1)
		l.add(first + freedomAt + (2*int(o.kind)+one.If(theirs.byAny.Has(o.at)))*freedoms + safeMoves)
	}
	for victims := own.And(theirs.byAny); victims.Any(); victims = victims.Rest() {
		at := victims.First()
		class := one.If(theirs.byLesser.Has(at)) + one.If(theirs.byMinor.Has(at))
		attack := int(p.At(at).Kind())*attackerClasses + class
		l.add(first + exposureAt + 4*attack + 2*one.If(ours.byAny.Has(at)) + one.If(at.OnSideOf(us)))
	}
}

// addSiege adds how hard a side presses on the enemy's general.
func (l *Relations) addSiege(p *board.Position, us board.Color, first int, ours, theirs *attacks) {
	them := us.Other()
	general, reaches, own := p.General(them), &l.sides[us&1].reaches, p.Side(us)
	checks := 0
	for kind, points := range [officerKinds]board.Bitboard{
		horse:   p.HorseOrigins(general),
		chariot: p.ChariotReach(general),
		cannon:  p.CannonFire(general),
	} {
		points = points.And(reaches[kind]).Without(own)
		checks = 3*checks + one.If(points.Any()) + one.If(points.Without(theirs.byAny).Any())
	}
	// Our general attacks along its open file, as far as theirs is concerned.
	pressed := ours.byAny.Or(p.ChariotReach(p.General(us))).And(palaceOf(them))
	escapes := p.Reach(general).Without(p.Side(them)).Without(pressed).Count()
	l.add(first + checksAt + checks*(maxEscapes+1) + min(escapes, maxEscapes))

	advisors := p.Pieces(them, board.Advisor).Count()
	l.add(first + pressureAt + 3*pressed.Count() + advisors)
	l.add(first + besiegersAt + ours.besiegers*(maxDefenders+1) + advisors + p.Pieces(them, board.Elephant).Count())
}
