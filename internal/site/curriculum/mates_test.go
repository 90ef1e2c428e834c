package curriculum

import (
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Any mate in time is accepted, so each one must be the pattern that its explanation describes.
func TestEverySolutionOfAMateShowsItsPattern(t *testing.T) {
	checkThemes(t, "mates", showsPattern)
}

func showsPattern(pattern string, solution []turn) bool {
	const chariot, horse, cannon = xiangqi.Chariot, xiangqi.Horse, xiangqi.Cannon
	const soldier, advisor = xiangqi.Soldier, xiangqi.Advisor
	first, last := solution[0], solution[len(solution)-1]
	end := last.after
	if !end.InCheck() {
		return false // a stalemate wins too, but is none of the patterns
	}
	own, other, target := end.side, end.side.Other(), end.target()
	switch pattern {
	case "facing":
		return end.checksWith(chariot) && end.needsGeneral()
	case "two-chariots":
		return end.checksWith(chariot) && len(end.needed(chariot)) == 2
	case "double-cannon":
		return end.screenOfCheck() == xiangqi.NewPiece(own, cannon)
	case "smothered":
		return end.screenOfCheck() == xiangqi.NewPiece(other, advisor) && len(end.find(other, advisor)) == 2
	case "horse-cannon":
		return end.screenOfCheck() == xiangqi.NewPiece(own, horse) && end.needsHorseAt(0, 2)
	case "trough":
		return end.needs(horse, "c8")
	case "corner":
		return end.needs(horse, "d7")
	case "angler":
		return end.needs(horse, "c7") && end.checksWith(chariot)
	case "tiger":
		return end.needs(horse, "c6") && end.checksWith(chariot) && end.isOn(target, "d7 d9")
	case "octagon":
		return end.needs(horse, "d7") && end.needsHorseAt(2, 2)
	case "two-horses":
		return end.needs(horse, "b8") && end.needs(horse, "c8")
	case "bolt":
		return end.needs(cannon, "e4 e5 e6") && end.needs(chariot, "d9") && end.isOn(target, "e9")
	case "heaven":
		return first.before.has(cannon, "e4 e5 e6") && first.before.has(cannon, "a9 b9") && end.checksWith(chariot)
	case "heart":
		takesAdvisor := first.before.At(first.move.To).Kind() == advisor && end.isOn(first.move.To, "e8")
		return takesAdvisor && first.before.At(first.move.From).Kind() == chariot && end.checksWith(chariot)
	case "ghosts":
		return end.needs(soldier, "d8") && end.needs(soldier, "d9")
	case "sandwich":
		return end.hasOnOneFlank(chariot, cannon) && len(end.needed(chariot)) == 1 && len(end.needed(cannon)) == 2
	case "flank":
		takeTurns := first.after.At(first.move.To) != end.At(last.move.To)
		return first.before.hasOnOneFlank(chariot, horse, cannon) && takeTurns
	case "moon":
		behind := end.isOn(first.move.To, "d9") && first.move.To.File() == first.before.target().File()
		return behind && first.before.At(first.move.From).Kind() == cannon && end.checksWith(chariot)
	}
	return false
}

func (s sight) checksWith(kind xiangqi.Kind) bool {
	return slices.ContainsFunc(s.Checkers(), func(checker xiangqi.Square) bool { return s.At(checker).Kind() == kind })
}

// screenOfCheck returns the piece over which a cannon gives check, if one does.
func (s sight) screenOfCheck() xiangqi.Piece {
	for _, checker := range s.Checkers() {
		if s.At(checker).Kind() == xiangqi.Cannon {
			return s.At(s.between(checker, s.target())[0])
		}
	}
	return xiangqi.NoPiece
}

// needed returns the learner's pieces of a kind without which it would not be mate.
func (s sight) needed(kind xiangqi.Kind) []xiangqi.Square {
	return slices.DeleteFunc(s.find(s.side, kind), func(square xiangqi.Square) bool {
		rest, legal := s.without(square)
		return legal && rest.InCheck() && len(rest.LegalMoves()) == 0
	})
}

func (s sight) has(kind xiangqi.Kind, points string) bool {
	return slices.ContainsFunc(s.find(s.side, kind), func(square xiangqi.Square) bool { return s.isOn(square, points) })
}

func (s sight) needs(kind xiangqi.Kind, points string) bool {
	return slices.ContainsFunc(s.needed(kind), func(square xiangqi.Square) bool { return s.isOn(square, points) })
}

// needsHorseAt takes the distances from the general along the two axes, the shorter first.
func (s sight) needsHorseAt(shorter, longer int) bool {
	return slices.ContainsFunc(s.needed(xiangqi.Horse), func(horse xiangqi.Square) bool {
		files, ranks := horse.File()-s.target().File(), horse.Rank()-s.target().Rank()
		files, ranks = max(files, -files), max(ranks, -ranks)
		return min(files, ranks) == shorter && max(files, ranks) == longer
	})
}

// hasOnOneFlank reports whether all the learner's pieces of some kinds stand on one side of the palace.
func (s sight) hasOnOneFlank(kinds ...xiangqi.Kind) bool {
	var files []int
	for _, kind := range kinds {
		squares := s.find(s.side, kind)
		if len(squares) == 0 {
			return false
		}
		for _, square := range squares {
			files = append(files, square.File())
		}
	}
	return slices.Max(files) < 3 || slices.Min(files) > 5
}

// needsGeneral reports whether some defence fails only because the generals would face each other.
func (s sight) needsGeneral() bool {
	for _, from := range append(s.find(s.side.Other(), xiangqi.Advisor), s.target()) {
		for to := range xiangqi.Square(xiangqi.Squares) {
			if s.refusalOf(xiangqi.Move{From: from, To: to}) == xiangqi.RefusedFacingGenerals {
				return true
			}
		}
	}
	return false
}
