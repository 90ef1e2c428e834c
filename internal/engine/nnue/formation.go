package nnue

import "github.com/chuhe-xiangqi/chuhe/internal/rules/board"

// The relations of [Shape.Formation] say how the defenders stand, and which
// pieces face which. Xiangqi's endgames turn on exactly that.
const (
	// The general's point with the set of the advisors' points.
	palaceAt = 0
	palaces  = 9 << 5

	// The set of the elephants' points.
	elephantsAt  = palaceAt + palaces
	elephantSets = 1 << 7

	// The numbers of horses, chariots, cannons and soldiers, against those of the
	// enemy's advisors and elephants.
	siegeAt     = elephantsAt + elephantSets
	officerSets = 3 * 3 * 3
	maxSoldiers = 3
	defences    = 3 * 3

	formationPerSide = siegeAt + officerSets*(maxSoldiers+1)*defences

	// After both sides' relations: the mover's officers against the opponent's.
	duelAt = 2 * formationPerSide

	formationRelations = duelAt + officerSets*officerSets
)

// pattern numbers a formation and its mirror image. The lesser stands for both.
type pattern struct{ plain, mirrored uint16 }

// patternParts holds what a defender on a point adds to its pattern.
var patternParts = func() (table [board.Pieces][128]pattern) {
	for _, kind := range []board.Kind{board.General, board.Advisor, board.Elephant} {
		piece, number := board.NewPiece(board.Red, kind), uint16(0)
		for s := range board.Territory(piece).All() {
			part := uint16(1) << number
			if kind == board.General {
				part = number << 5
			}
			for c := range board.Color(2) {
				parts := &table[board.NewPiece(c, kind)]
				parts[s.Relative(c)].plain = part
				parts[s.Relative(c).Mirror()].mirrored = part
			}
			number++
		}
	}
	return table
}()

func patternOf(p *board.Position, defenders board.Bitboard) int {
	var sum pattern
	for ; defenders.Any(); defenders = defenders.Rest() {
		s := defenders.First()
		part := patternParts[p.At(s)%board.Pieces][s%128]
		sum.plain += part.plain
		sum.mirrored += part.mirrored
	}
	return int(min(sum.plain, sum.mirrored))
}

func (l *Relations) addFormation(p *board.Position) {
	var officers [2]int
	for side := range officers {
		us := p.Turn() ^ board.Color(side)
		them, first := us.Other(), formationAt+side*formationPerSide
		l.add(first + palaceAt + patternOf(p, p.Pieces(us, board.General).Or(p.Pieces(us, board.Advisor))))
		l.add(first + elephantsAt + patternOf(p, p.Pieces(us, board.Elephant)))

		officers[side] = officerSet(p.Pieces(us, board.Horse).Count(), p.Pieces(us, board.Chariot).Count(), p.Pieces(us, board.Cannon).Count())
		attack := officers[side]*(maxSoldiers+1) + min(p.Pieces(us, board.Soldier).Count(), maxSoldiers)
		defence := 3*p.Pieces(them, board.Advisor).Count() + p.Pieces(them, board.Elephant).Count()
		l.add(first + siegeAt + attack*defences + defence)
	}
	l.add(formationAt + duelAt + officers[0]*officerSets + officers[1])
}

// officerSet numbers a group of up to two officers of each kind.
func officerSet(horses, chariots, cannons int) int { return 9*horses + 3*chariots + cannons }
