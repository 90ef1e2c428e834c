package nnue

import (
	"github.com/chuhe-xiangqi/chuhe/internal/engine/one"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// Every network has the relations of the officers: horses, chariots and
// cannons. These are the offsets of each group among one side's relations.
// Those of the side to move come first.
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
)

// The first rows of the optional groups.
const (
	tacticsAt   = 2 * relationsPerSide
	formationAt = tacticsAt + tacticsRelations
)

func (s Shape) relationRows() int {
	switch {
	case s.Formation:
		return formationAt + formationRelations
	case s.Tactics:
		return formationAt
	default:
		return tacticsAt
	}
}

// Relations lists the inputs that depend on several pieces at once, which a
// small network learns badly from placements alone. Any move can change them,
// so they are listed afresh for each evaluation, with few branches that cannot
// be predicted. They are the same in a mirror.
type Relations struct {
	// No piece has more than six relations. That is well within a byte, which as
	// an index needs no bounds check.
	count   uint8
	numbers [256]uint16
	// sides is indexed by colour.
	sides [2]side
}

// side holds where one side's officers reach: each, by kind, and in all.
type side struct {
	count    uint8
	officers [8]officer
	reaches  [officerKinds]board.Bitboard
	guarded  board.Bitboard
}

type officer struct {
	reach board.Bitboard
	at    board.Square
	kind  uint8
}

// Fill returns the rows of the relations that hold in p, which must have no
// more pieces of any kind than at the start. There are at least two.
func (l *Relations) Fill(p *board.Position, shape Shape) []uint16 {
	l.count = 0
	l.addMobility(p, board.Red)
	l.addMobility(p, board.Black)
	l.addThreats(p)
	l.addAims(p)
	if shape.Tactics {
		l.addTactics(p)
	}
	if shape.Formation {
		l.addFormation(p)
	}
	return l.numbers[:l.count]
}

func (l *Relations) add(relation int) { l.addIf(true, relation) }

func (l *Relations) addIf(holds bool, relation int) {
	l.numbers[l.count] = uint16(relation)
	l.count += uint8(one.If(holds))
}

// firstOf returns the offset of a side's relations.
func firstOf(p *board.Position, c board.Color) int { return int(c^p.Turn()) * relationsPerSide }

func (l *Relations) addMobility(p *board.Position, us board.Color) {
	first, own, side := firstOf(p, us), p.Side(us), &l.sides[us&1]
	side.count = 0
	note := func(kind uint8, at board.Square, reach board.Bitboard) board.Bitboard {
		side.officers[side.count%8] = officer{reach, at, kind}
		side.count++
		l.add(first + mobilityAt + int(kind)*mobilities + reach.Without(own).Count())
		return reach
	}
	horses, chariots, cannons := p.Pieces(us, board.Horse), p.Pieces(us, board.Chariot), p.Pieces(us, board.Cannon)
	var byHorse, byChariot, byCannon board.Bitboard
	for set := horses; set.Any(); set = set.Rest() {
		at := set.First()
		byHorse = byHorse.Or(note(horse, at, p.HorseReach(at)))
	}
	for set := chariots; set.Any(); set = set.Rest() {
		at := set.First()
		byChariot = byChariot.Or(note(chariot, at, p.ChariotReach(at)))
	}
	for set := cannons; set.Any(); set = set.Rest() {
		at := set.First()
		byCannon = byCannon.Or(note(cannon, at, p.CannonReach(at)))
	}
	guarded := byHorse.Or(byChariot).Or(byCannon)
	side.reaches[horse], side.reaches[chariot], side.reaches[cannon] = byHorse, byChariot, byCannon
	side.guarded = guarded

	loose := one.If(horses.Without(guarded).Any()) << horse
	loose |= one.If(chariots.Without(guarded).Any()) << chariot
	loose |= one.If(cannons.Without(guarded).Any()) << cannon
	l.add(first + looseAt + loose)
}

func (l *Relations) addThreats(p *board.Position) {
	victims := l.sides[board.Red].guarded.And(p.Side(board.Black)).Or(l.sides[board.Black].guarded.And(p.Side(board.Red)))
	for ; victims.Any(); victims = victims.Rest() {
		at := victims.First()
		victim := p.At(at)
		attacker := victim.Color().Other()
		threat := firstOf(p, attacker) + threatAt + 2*int(victim.Kind()) + one.If(l.sides[victim.Color()].guarded.Has(at))
		reaches := &l.sides[attacker].reaches
		l.addIf(reaches[horse].Has(at), threat+horse*threats)
		l.addIf(reaches[chariot].Has(at), threat+chariot*threats)
		l.addIf(reaches[cannon].Has(at), threat+cannon*threats)
	}
}

func (l *Relations) addAims(p *board.Position) {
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
