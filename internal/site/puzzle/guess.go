package puzzle

import "github.com/chuhe-xiangqi/chuhe/xiangqi"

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
