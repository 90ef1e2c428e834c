package search

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/one"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// The prover looks for a mate in which every move checks. Such mates are often
// long and full of sacrifices, which the main search prunes; but their tree is
// narrow enough to search whole. It runs between the main thread's iterations.

const (
	proofBits     = 16
	maxProofPlies = 59
	// never is the bound of a position whose checks all run out.
	never = 255
)

// proof is what is known of one position, with either side to move.
type proof struct {
	key uint32
	// move is the mating check, or the defence that last held.
	move board.Move
	// The attacker mates within mateWithin plies, if that is not zero, and
	// does not mate within noMateWithin.
	mateWithin, noMateWithin uint8
}

type prover struct {
	// plies is the length of mate being sought, and zero before the first run.
	plies int
	spent int64
	// pauseAt is the node count at which the current run gives way.
	pauseAt int64
	found   Line
	proofs  [1 << proofBits]proof
}

// prove spends the prover's share of the nodes searched so far.
func (w *worker) prove() {
	const (
		startAfterNodes = 8192
		// In a level game the main search needs nearly all the time.
		levelScore = 400
	)
	pr := w.prover
	if w.stopped || w.nodes < startAfterNodes || w.Flaws.Blindness > 0 || w.rootIsKnown || pr.found.Moves != nil {
		return
	}
	if pr.plies == 0 {
		pr.plies, pr.spent = 1, 0
		clear(pr.proofs[:])
	}
	best := w.roots[0].Score
	allowance := 2 * (w.nodes - pr.spent)
	if abs(best) < levelScore {
		allowance = (w.nodes - pr.spent) / int64(max(tuned.ProverLevelDivisor, 1))
	}
	pr.pauseAt = w.nodes + allowance - pr.spent
	defer func(before int64) { pr.spent += w.nodes - before }(w.nodes)

	longest := min(maxProofPlies, w.MoveLimit-int(w.history.Last().Counted), Mate-best-1)
	for ; pr.plies <= longest; pr.plies += 2 {
		mates, bound := w.attack(0, pr.plies)
		switch {
		case w.proverPaused():
			return
		case mates:
			pr.found = Line{SelDepth: bound, Score: Mate - bound, Moves: w.provenLine(bound)}
			return
		case bound == never:
			pr.plies = never
		}
	}
}

func (w *worker) proverPaused() bool { return w.shouldStop() || w.nodes >= w.prover.pauseAt }

func (pr *prover) lookUp(p *board.Position) (slot *proof, known proof) {
	hash := p.Hash()
	slot = &pr.proofs[hash>>(64-proofBits)]
	if slot.key == uint32(hash) {
		return slot, *slot
	}
	return slot, proof{key: uint32(hash)}
}

// attack reports whether the side to move mates by checks within so many
// plies. The bound is the length of the mate, or a length within which there is none.
func (w *worker) attack(ply, plies int) (mates bool, bound int) {
	p := &w.position
	slot, known := w.prover.lookUp(p)
	if known.mateWithin != 0 && int(known.mateWithin) <= plies {
		return true, int(known.mateWithin)
	}
	if int(known.noMateWithin) >= plies {
		return false, int(known.noMateWithin)
	}

	var buffer [board.MaxMoves]board.Move
	moves := w.Moves
	if ply > 0 {
		sets := &w.frame(ply).pickers[0].sets
		p.Generate(sets)
		moves = p.AppendChecks(buffer[:0], sets)
	}
	bound = never
	for _, m := range moves {
		if ply == 0 && !p.GivesCheck(m) {
			continue
		}
		w.history.Make(p, m, true)
		w.nodes++
		mated, length := w.defend(ply+1, plies-1)
		w.history.Unmake(p)
		if w.proverPaused() {
			return false, 0
		}
		if mated {
			known.move, known.mateWithin = m, uint8(length+1)
			*slot = known
			return true, length + 1
		}
		bound = min(bound, length+1)
	}
	known.noMateWithin = uint8(bound)
	*slot = known
	return false, bound
}

// defend is the counterpart of attack for the side in check.
func (w *worker) defend(ply, plies int) (mated bool, bound int) {
	p := &w.position
	if w.history.Previous(len(w.history)-1) >= 0 {
		return false, never // repeating a check is no way to win
	}
	sets := &w.frame(ply).pickers[0].sets
	p.Generate(sets)
	var buffer [board.MaxMoves]board.Move
	moves := sets.Append(buffer[:0])
	if len(moves) > 0 && plies == 0 {
		return false, 0
	}

	slot, known := w.prover.lookUp(p)
	promise := func(m board.Move) int { return infinity*one.If(m == known.move) + kindValues[p.At(m.To()).Kind()] }
	slices.SortStableFunc(moves, func(a, b board.Move) int { return promise(b) - promise(a) })
	for _, m := range moves {
		w.history.Make(p, m, p.GivesCheck(m))
		w.nodes++
		mates, length := false, never
		if w.history.Occurrences() < 3 {
			mates, length = w.attack(ply+1, plies-1)
		}
		w.history.Unmake(p)
		if !mates {
			known.move = m
			*slot = known
			return false, min(length+1, never)
		}
		if length+1 > bound {
			known.move, bound = m, length+1
		}
	}
	*slot = known
	return true, bound
}

// provenLine follows the proof from the root, as far as the table still holds it.
func (w *worker) provenLine(plies int) (line []board.Move) {
	p := w.position
	for len(line) < plies {
		_, known := w.prover.lookUp(&p)
		if !p.IsLegal(known.move) {
			break
		}
		line = append(line, known.move)
		p.Make(known.move)
	}
	return line
}

// withKnownMate puts a mate that is already proved among the lines, unless they
// know better. It is the prover's, or that of an earlier iteration, which the
// next one can lose sight of.
func (w *worker) withKnownMate(lines []Line) []Line {
	found := w.prover.found
	if earlier := w.progress.Lines; len(earlier) > 0 && earlier[0].Score > max(found.Score, ruleWin) {
		found = earlier[0]
	}
	if found.Moves == nil || found.Score <= lines[0].Score {
		return lines
	}
	found.Depth = lines[0].Depth
	others := slices.DeleteFunc(slices.Clone(lines), func(l Line) bool { return l.Moves[0] == found.Moves[0] })
	return append([]Line{found}, others...)[:len(lines)]
}
