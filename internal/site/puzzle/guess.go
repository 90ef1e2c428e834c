package puzzle

import (
	"math"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// mateByChecks returns a shortest mate in which every move checks, or nil. It
// also finds a stalemate in one.
func mateByChecks(position xiangqi.Position) []xiangqi.Move {
	const longest = 4
	if mates := matesInOne(position); len(mates) > 0 {
		return mates[:1]
	}
	if checksToMate(position, longest) == nil {
		return nil
	}
	for steps := 2; ; steps++ {
		if line := checksToMate(position, steps); line != nil {
			return line
		}
	}
}

// checksToMate returns a mate by at most so many checks, against the longest defence.
func checksToMate(position xiangqi.Position, steps int) []xiangqi.Move {
	var room [128]xiangqi.Move
	for _, move := range position.AppendLegalMoves(room[:0]) {
		checked := after(position, move)
		if !checked.InCheck() {
			continue
		}
		if rest, loses := longestDefence(checked, steps-1); loses {
			return append([]xiangqi.Move{move}, rest...)
		}
	}
	return nil
}

func longestDefence(position xiangqi.Position, steps int) (line []xiangqi.Move, loses bool) {
	if steps == 0 {
		return nil, hasNoMove(position)
	}
	for _, reply := range position.LegalMoves() {
		rest := checksToMate(after(position, reply), steps)
		if rest == nil {
			return nil, false
		}
		if len(rest) >= len(line) {
			line = append([]xiangqi.Move{reply}, rest...)
		}
	}
	return line, true
}

// doubleStep returns a move, a reply and a capture by which material is won after
// every reply, if captures are only ever answered by taking back. Or it returns nil.
func doubleStep(start xiangqi.Position) []xiangqi.Move {
	side := start.Turn()
	wanted := gainToReach(start)
	for _, move := range start.LegalMoves() {
		position, needed := after(start, move), wanted-valueAt(start, move.To)
		threat, gain := bestCapture(position, side)
		if gain < max(needed, 1) && !position.InCheck() {
			continue
		}
		if line := bestDefence(position, threat, needed); line != nil {
			return append([]xiangqi.Move{move}, line...)
		}
	}
	return nil
}

// bestDefence returns the reply that loses least and the capture that follows it,
// or nil if some reply loses less than needed.
func bestDefence(position xiangqi.Position, threat xiangqi.Move, needed int) (line []xiangqi.Move) {
	// Most threats are met by moving the piece away, so those replies come first.
	replies := position.LegalMoves()
	flights := slices.DeleteFunc(slices.Clone(replies), func(reply xiangqi.Move) bool { return reply.From != threat.To })
	least := math.MaxInt
	for _, reply := range append(flights, replies...) {
		capture, gain := bestCapture(after(position, reply), position.Turn().Other())
		loss := gain - valueAt(position, reply.To)
		if gain == 0 || loss < needed {
			return nil
		}
		if loss < least {
			line, least = []xiangqi.Move{reply, capture}, loss
		}
	}
	return line
}

// bestCapture returns the capture that gains a side most. Without one, the gain is 0.
func bestCapture(position xiangqi.Position, side xiangqi.Color) (capture xiangqi.Move, gain int) {
	for _, threat := range position.Threats(side) {
		if gained := gainOf(position, threat); gained > gain {
			capture, gain = xiangqi.Move{From: threat.Attacker, To: threat.Victim}, gained
		}
	}
	return capture, gain
}

// upToTheGain cuts a line of play where the solver has mated or won material, and
// returns nil if it never gets there.
func upToTheGain(start xiangqi.Position, line []xiangqi.Move) []xiangqi.Move {
	positions := Puzzle{Start: start, Solution: line}.Positions()
	for ply := 0; ply < len(line); ply += 2 {
		answered := positions[min(ply+2, len(line))]
		if hasNoMove(positions[ply+1]) || captures(positions[ply], line[ply]) && hasWonMaterial(start, answered) {
			return line[:ply+1]
		}
	}
	return nil
}
