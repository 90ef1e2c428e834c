package nnue

import (
	"github.com/chuhe-xiangqi/chuhe/internal/engine/one"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// Relations are the inputs that depend on several pieces at once, which a
// small network learns badly from placements alone. They are about the
// officers: horses, chariots and cannons. Any move can change them, so they are
// listed afresh for each evaluation. They are the same in a mirror.
//
// These are the offsets of each group among one side's relations. Those of the
// side to move come first.
const (
	kinds = board.Pieces / 2

	// The officers are numbered in the order of their kinds.
	horse, chariot, cannon = 0, 1, 2
	officerKinds           = 3

	// An officer's kind and its number of moves.
	mobilityAt = 0
	mobilities = board.Files + board.Ranks - 1

	// An attack by a kind of officer: the victim's kind, and whether an officer guards it.
	threatAt = mobilityAt + officerKinds*mobilities
	threats  = 2 * kinds

	// An officer that aims at the general: along its file or not, and how many
	// pieces of each side are in the way.
	aimAt       = threatAt + officerKinds*threats
	maxBlockers = 3
	aims        = 2 * (maxBlockers + 1) * (maxBlockers + 1)

	// The set of kinds of which some officer has no other to guard it.
	looseAt = aimAt + officerKinds*aims

	relationsPerSide = looseAt + 1<<officerKinds

	// Relations is the number of these inputs.
	Relations = 2 * relationsPerSide
)

// RelationList holds the relations of one position. The search fills one for
// most nodes, so it is written to have few branches that cannot be predicted.
type RelationList struct {
	// Each of 32 pieces may move, aim, and be attacked by every kind of officer.
	// That is well within a byte, which as an index needs no bounds check.
	count   uint8
	numbers [256]uint16
	// These are indexed by colour: where its officers reach, by kind and in all.
	reaches [2][officerKinds]board.Bitboard
	guarded [2]board.Bitboard
}

// Fill returns the relations that hold in p. There are at least two.
func (l *RelationList) Fill(p *board.Position) []uint16 {
	l.count = 0
	l.addMobility(p, board.Red)
	l.addMobility(p, board.Black)
	l.addThreats(p)
	l.addAims(p)
	return l.numbers[:l.count]
}

func (l *RelationList) add(relation int) { l.addIf(true, relation) }

func (l *RelationList) addIf(holds bool, relation int) {
	l.numbers[l.count] = uint16(relation)
	l.count += uint8(one.If(holds))
}

// firstOf returns the offset of a side's relations.
func firstOf(p *board.Position, c board.Color) int { return int(c^p.Turn()) * relationsPerSide }

func (l *RelationList) addMobility(p *board.Position, us board.Color) {
	first, own := firstOf(p, us), p.Side(us)
	horses, chariots, cannons := p.Pieces(us, board.Horse), p.Pieces(us, board.Chariot), p.Pieces(us, board.Cannon)
	var byHorse, byChariot, byCannon board.Bitboard
	for set := horses; set.Any(); set = set.Rest() {
		targets := p.HorseReach(set.First())
		byHorse = byHorse.Or(targets)
		l.add(first + mobilityAt + horse*mobilities + targets.Without(own).Count())
	}
	for set := chariots; set.Any(); set = set.Rest() {
		targets := p.ChariotReach(set.First())
		byChariot = byChariot.Or(targets)
		l.add(first + mobilityAt + chariot*mobilities + targets.Without(own).Count())
	}
	for set := cannons; set.Any(); set = set.Rest() {
		targets := p.CannonReach(set.First())
		byCannon = byCannon.Or(targets)
		l.add(first + mobilityAt + cannon*mobilities + targets.Without(own).Count())
	}
	guarded := byHorse.Or(byChariot).Or(byCannon)
	reaches := &l.reaches[us&1]
	reaches[horse], reaches[chariot], reaches[cannon] = byHorse, byChariot, byCannon
	l.guarded[us&1] = guarded

	loose := one.If(horses.Without(guarded).Any()) << horse
	loose |= one.If(chariots.Without(guarded).Any()) << chariot
	loose |= one.If(cannons.Without(guarded).Any()) << cannon
	l.add(first + looseAt + loose)
}

func (l *RelationList) addThreats(p *board.Position) {
	victims := l.guarded[board.Red].And(p.Side(board.Black)).Or(l.guarded[board.Black].And(p.Side(board.Red)))
	for ; victims.Any(); victims = victims.Rest() {
		at := victims.First()
		victim := p.At(at)
		attacker := victim.Color().Other()
		threat := firstOf(p, attacker) + threatAt + 2*int(victim.Kind()) + one.If(l.guarded[victim.Color()].Has(at))
		reaches := &l.reaches[attacker]
		l.addIf(reaches[horse].Has(at), threat+horse*threats)
		l.addIf(reaches[chariot].Has(at), threat+chariot*threats)
		l.addIf(reaches[cannon].Has(at), threat+cannon*threats)
	}
}

func (l *RelationList) addAims(p *board.Position) {
	for set := aiming(p, board.Red).Or(aiming(p, board.Black)); set.Any(); set = set.Rest() {
		from := set.First()
		us, officer := p.At(from).Color(), int(p.At(from).Kind()-board.Horse)
		l.add(firstOf(p, us) + aimAt + officer*aims + aim(p, us, from, p.General(us.Other())))
	}
}

// aiming returns a side's officers that aim at the enemy general.
func aiming(p *board.Position, us board.Color) board.Bitboard {
	general := p.General(us.Other())
	return p.Aiming(general, us, board.Horse).
		Or(p.Aiming(general, us, board.Chariot)).
		Or(p.Aiming(general, us, board.Cannon))
}

func aim(p *board.Position, us board.Color, from, general board.Square) int {
	path := board.Path(from, general)
	ours := min(path.And(p.Side(us)).Count(), maxBlockers)
	theirs := min(path.And(p.Side(us.Other())).Count(), maxBlockers)
	return (one.If(from.File() == general.File())*(maxBlockers+1)+ours)*(maxBlockers+1) + theirs
}
