package nnue

import "github.com/chuhe-xiangqi/chuhe/internal/board"

// Relations are the inputs that depend on several pieces at once, which a
// small network learns badly from placements alone. They are about the
// officers: horses, chariots and cannons. Any move can change them, so they are
// listed afresh for each evaluation. They are the same in a mirror.
//
// These are the offsets of each group among one side's relations. Those of the
// side to move come first.
const (
	kinds        = board.Pieces / 2
	officerKinds = 3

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

// MaxRelations is enough for any position: each of sixteen pieces a side may
// move, aim, and be attacked by every kind of officer.
const MaxRelations = 2 * (16*(2+officerKinds) + 1)

// AppendRelations adds the relations that hold in p to a list. It adds at least two.
func AppendRelations(list []uint16, p *board.Position) []uint16 {
	var reaches [2][officerKinds]board.Bitboard
	var guarded [2]board.Bitboard
	for side := range 2 {
		us, first := p.Turn()^board.Color(side), side*relationsPerSide
		for officer := range officerKinds {
			var reach board.Bitboard
			for set := p.Pieces(us, board.Horse+board.Kind(officer)); set.Any(); set = set.Rest() {
				targets := p.Reach(set.First())
				reach = reach.Or(targets)
				list = append(list, uint16(first+mobilityAt+officer*mobilities+targets.Without(p.Side(us)).Count()))
			}
			reaches[side][officer], guarded[side] = reach, guarded[side].Or(reach)
		}
	}

	for side := range 2 {
		us, first := p.Turn()^board.Color(side), side*relationsPerSide
		general, enemies := p.General(us.Other()), p.Side(us.Other())
		loose := 0
		for officer := range officerKinds {
			kind := board.Horse + board.Kind(officer)
			for set := reaches[side][officer].And(enemies); set.Any(); set = set.Rest() {
				victim := set.First()
				threat := 2*int(p.At(victim).Kind()) + oneIf(guarded[1-side].Has(victim))
				list = append(list, uint16(first+threatAt+officer*threats+threat))
			}
			for set := p.Aiming(general, us, kind); set.Any(); set = set.Rest() {
				list = append(list, uint16(first+aimAt+officer*aims+aim(p, us, set.First(), general)))
			}
			loose |= oneIf(p.Pieces(us, kind).Without(guarded[side]).Any()) << officer
		}
		list = append(list, uint16(first+looseAt+loose))
	}
	return list
}

func aim(p *board.Position, us board.Color, from, general board.Square) int {
	path := board.Path(from, general)
	ours := min(path.And(p.Side(us)).Count(), maxBlockers)
	theirs := min(path.And(p.Side(us.Other())).Count(), maxBlockers)
	return (oneIf(from.File() == general.File())*(maxBlockers+1)+ours)*(maxBlockers+1) + theirs
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
