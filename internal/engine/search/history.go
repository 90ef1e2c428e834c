package search

import "github.com/chuhe-xiangqi/chuhe/internal/rules/board"

const (
	historyLimit = 16384

	// noPlacement stands for the move before the root, and for a null move.
	noPlacement = board.Placements
)

// tally is a running verdict on a move, within ±historyLimit.
type tally int16

// add moves the tally by less the nearer it is to its limit.
func (t *tally) add(bonus int) {
	*t += tally(bonus - int(*t)*abs(bonus)/historyLimit)
}

// continuation holds the tallies of the moves that follow one move, by the
// placement that they reach.
type continuation [board.Placements]tally

// histories is what one thread has learnt about moves and evaluations.
type histories struct {
	quiet         [2][board.Squares][board.Squares]tally
	captures      [board.Placements][board.Kinds]tally
	continuations [board.Placements + 1]continuation
	// corrections record how far searches came out from the evaluation, by the
	// side to move and one aspect of the position.
	corrections [2][correctionGroups][1 << correctionBits]tally
}

// age halves the tallies that know nothing of the position, which has changed
// since the last search.
func (h *histories) age() {
	for side := range h.quiet {
		for from := range h.quiet[side] {
			byTarget := &h.quiet[side][from]
			for to := range byTarget {
				byTarget[to] /= 2
			}
		}
	}
}

func historyBonus(depth int) int {
	return min(tuned.HistoryBonusPerDepth*depth-tuned.HistoryBonusOffset, tuned.HistoryBonusMost)
}

func (w *worker) placementAfter(m board.Move) int {
	return board.Placement(w.position.At(m.From()), m.To())
}

func (w *worker) captureTally(m board.Move) *tally {
	return &w.histories.captures[w.placementAfter(m)][w.position.At(m.To()).Kind()]
}

func (w *worker) quietScore(ply int, m board.Move) int {
	placement := w.placementAfter(m)
	return int(w.histories.quiet[w.position.Turn()][m.From()][m.To()]) +
		int(w.frame(ply - 1).followers[placement]) +
		int(w.frame(ply - 2).followers[placement])
}

func (w *worker) rewardQuiet(ply int, m board.Move, bonus int) {
	placement := w.placementAfter(m)
	w.histories.quiet[w.position.Turn()][m.From()][m.To()].add(bonus)
	w.frame(ply - 1).followers[placement].add(bonus)
	w.frame(ply - 2).followers[placement].add(bonus)
	w.frame(ply - 4).followers[placement].add(bonus / 2)
}

// rewardCutoff favours the move that failed high over those tried before it.
func (w *worker) rewardCutoff(ply, depth int, best board.Move, tried []board.Move) {
	bonus := historyBonus(depth)
	bestIsQuiet := w.isQuiet(best)
	if bestIsQuiet {
		w.frame(ply).killer = best
		w.rewardQuiet(ply, best, bonus)
	} else {
		w.captureTally(best).add(bonus)
	}
	for _, m := range tried {
		if !w.isQuiet(m) {
			w.captureTally(m).add(-bonus)
		} else if bestIsQuiet {
			w.rewardQuiet(ply, m, -bonus)
		}
	}
}

// rewardStoredCutoff favours the move with which the table settled a node.
func (w *worker) rewardStoredCutoff(ply, depth int, m board.Move) {
	if m != board.NoMove && w.isQuiet(m) {
		w.rewardQuiet(ply, m, historyBonus(depth)*tuned.StoredCutoffBonus/100)
	}
}

// lastQuietMove returns the move that led to a node, unless it captured or passed.
func (w *worker) lastQuietMove() (m board.Move, isQuiet bool) {
	last := w.history.Last()
	return last.Move, last.Move != board.NoMove && last.Captured == board.NoPiece
}

// rewardLastMove favours the opponent's move to which this node found no answer.
func (w *worker) rewardLastMove(ply, bonus int) {
	if m, isQuiet := w.lastQuietMove(); isQuiet {
		w.histories.quiet[w.position.Turn().Other()][m.From()][m.To()].add(bonus)
		w.rewardFollower(ply-1, m, bonus)
	}
}

// rewardSecondLook judges the move just made, which beat alpha in a reduced
// search, by whether it did so again in a full one.
func (w *worker) rewardSecondLook(ply, depth int, heldUp bool) {
	m, isQuiet := w.lastQuietMove()
	if !isQuiet {
		return
	}
	bonus := historyBonus(depth)
	if !heldUp {
		bonus = -bonus / 2
	}
	w.rewardFollower(ply, m, bonus)
}

// rewardFollower favours a move just made at a ply, as a sequel to the two before it.
func (w *worker) rewardFollower(ply int, m board.Move, bonus int) {
	placement := board.Placement(w.position.At(m.To()), m.To())
	w.frame(ply - 1).followers[placement].add(bonus)
	w.frame(ply - 2).followers[placement].add(bonus)
}

// rewardEvalGain favours the opponent's last move by what it did to the evaluation.
func (w *worker) rewardEvalGain(ply int) {
	const largest = historyLimit / 12
	before := w.frame(ply - 1).staticEval
	if m, isQuiet := w.lastQuietMove(); isQuiet && before != noScore {
		gain := -w.frame(ply).staticEval - before
		bonus := min(max(tuned.EvalGainBonus*gain, -largest), largest)
		w.histories.quiet[w.position.Turn().Other()][m.From()][m.To()].add(bonus)
	}
}
