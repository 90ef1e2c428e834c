package search

import (
	"github.com/chuhe-xiangqi/chuhe/internal/engine/one"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// search is a principal variation search below the root. A cut node is one
// that is expected to fail high.
func (w *worker) search(ply, depth, alpha, beta int, cutNode bool) int {
	if depth <= 0 {
		return w.quiesce(ply, alpha, beta, true)
	}
	p, f := &w.position, w.frame(ply)
	last := *w.history.Last()
	isPV, inCheck, excluding := beta-alpha > 1, last.Check, f.excluded != board.NoMove
	f.lineEnd = 0

	// Step 1. The limits, the rules and mate distance.
	if w.shouldStop() {
		return 0
	}
	if score, over := w.judge(ply); over {
		return score
	}
	if ply >= MaxPly {
		return w.evaluate()
	}
	alpha, beta = max(alpha, -Mate+ply), min(beta, Mate-ply-1)
	if alpha >= beta {
		return alpha
	}

	// Step 2. The transposition table. Its scores ignore a near move limit.
	var stored entry
	if !excluding {
		stored = w.table.probe(w.key())
	}
	storedScore := rebase(stored.score(), -ply)
	mayCut := !isPV && int(last.Counted) < w.MoveLimit-8
	if mayCut && stored.depth() >= depth && stored.settles(storedScore, beta) {
		if storedScore >= beta {
			w.rewardStoredCutoff(ply, depth, w.hashMove(stored))
		}
		return storedScore
	}
	hashMove, wasPV := w.hashMove(stored), isPV || stored.wasPV()

	// Closing a repetition may settle the node, and pruning must not hide it.
	if m, score := w.closeRepetition(ply); m != f.excluded && m != board.NoMove {
		if score >= beta {
			return score
		}
		if score >= decisive {
			hashMove = m
		}
	}

	// Step 3. The static evaluation, sharpened by the table.
	if inCheck {
		f.staticEval = noScore
	} else if !excluding {
		f.staticEval = w.evaluate()
	}
	if !inCheck && !excluding {
		w.rewardEvalGain(ply)
		depth += w.hindsight(ply, depth)
	}
	eval := f.staticEval
	if !inCheck && !isDecisive(storedScore) && stored.settles(storedScore, eval) {
		eval = storedScore
	}
	earlier := w.frame(ply - 2).staticEval
	if earlier == noScore {
		earlier = w.frame(ply - 4).staticEval
	}
	improving := !inCheck && (earlier == noScore || f.staticEval > earlier)
	w.frame(ply + 1).killer = board.NoMove
	w.frame(ply + 2).cutoffs = 0
	if !excluding {
		f.doubleExtensions = w.frame(ply - 1).doubleExtensions
	}

	// A shallower search that ended far above beta will do.
	if target := beta + tuned.StoredProbCutMargin; mayCut && !isDecisive(beta) && !isDecisive(storedScore) &&
		stored.depth() >= depth-4 && stored.bound()&lowerBound != 0 && storedScore >= target {
		return target
	}

	if !isPV && !inCheck && !excluding && !isDecisive(beta) {
		// Step 4. Reverse futility and razoring.
		if depth <= tuned.ReverseFutilityDepth &&
			eval-tuned.ReverseFutilityBase-tuned.ReverseFutilityPerDepth*(depth-one.If(improving)) >= beta {
			return (eval + beta) / 2
		}
		if depth <= tuned.RazorDepth && eval+tuned.RazorBase+tuned.RazorPerDepth*depth <= alpha {
			if score := w.quiesce(ply, alpha, beta, true); score <= alpha {
				return score
			}
		}
		// Step 5. Null move. Zugzwang is common with few pieces.
		if depth >= tuned.NullFromDepth && eval >= beta && f.staticEval >= beta+tuned.NullMargin-tuned.NullMarginPerDepth*depth &&
			last.Move != board.NoMove && ply >= w.noNullBefore && canPass(p) {
			reduction := tuned.NullReduction + tuned.NullReductionPerDepth*depth + min(tuned.NullReductionPerCentipawn*(eval-beta), 3*onePly)
			if score := w.searchNull(ply, depth-reduction/onePly, beta, cutNode); score >= beta {
				return score
			}
		}
		// ProbCut: a capture that is far above beta in a shallow search will do.
		if target := beta + tuned.ProbCutMargin; depth >= tuned.ProbCutFromDepth && (stored == 0 || storedScore >= target) {
			if score := w.searchGoodCaptures(ply, depth-4, target, cutNode); score >= target {
				return score
			}
		}
	}

	// Step 6. A node above beta counts as improving. One with no stored move is
	// cheaper to search a ply shallower.
	improving = improving || !inCheck && f.staticEval >= beta+tuned.ImprovingMargin
	if depth >= 4 && hashMove == board.NoMove && !excluding && (isPV || cutNode) {
		depth--
	}

	best, bestMove, moveCount := -infinity, board.NoMove, 0
	var triedMoves [32]board.Move
	tried := triedMoves[:0]
	mp := &f.pickers[one.If(excluding)]
	mp.start(hashMove, f.killer, false)
	for m := mp.next(w, ply); m != board.NoMove; m = mp.next(w, ply) {
		if m == f.excluded {
			continue
		}
		if w.Flaws.Blindness > 0 && best > -decisive && w.Flaws.overlooks(p, m) {
			continue
		}
		moveCount++
		w.expect(m)
		quiet, givesCheck := w.isQuiet(m), p.GivesCheck(m)
		reduction := lateReduction(depth, moveCount)
		merit := 0
		if quiet {
			merit = w.quietScore(ply, m)
		}

		// Step 7. Pruning, once some move is known not to lose. A check that the
		// picker yields is spared even if it gives up a piece, as mates often do.
		if best > -decisive {
			lateMoves := (tuned.LateMoveBase + tuned.LateMovePerDepthSquared*depth*depth) >> one.If(!improving)
			if moveCount > lateMoves/16 {
				mp.skipQuiets = true
			}
			reduced := max(depth-reduction/onePly+tuned.MeritDepthRelief*merit/(onePly*onePly), 0)
			if quiet && !givesCheck {
				if !inCheck && reduced <= tuned.FutilityDepth && f.staticEval+tuned.FutilityBase+tuned.FutilityPerDepth*reduced <= alpha {
					mp.skipQuiets = true
					continue
				}
				if depth <= tuned.MeritPruningDepth && merit < -tuned.MeritPruningPerDepth*depth {
					continue
				}
				if !seeAtLeast(p, m, -tuned.QuietExchangeMargin*reduced*reduced) {
					continue
				}
			} else if !givesCheck {
				hope := f.staticEval + kindValues[p.At(m.To()).Kind()]*5/4 + tuned.CaptureFutilityPerDepth*(reduced+1)
				if !inCheck && reduced <= tuned.CaptureFutilityDepth && hope <= alpha {
					continue
				}
				if mp.stage != stageGoodCaptures && !seeAtLeast(p, m, -tuned.CaptureExchangeMargin*depth) {
					continue
				}
			}
		}

		// Step 8. Extend an early, safe check. The stored move, check or not, has to
		// earn its extension by being much better than all others.
		isEarlyCheck := givesCheck && moveCount <= tuned.CheckExtensionMoves
		extension := one.If(isEarlyCheck && m != hashMove && ply < 2*w.rootDepth && seeAtLeast(p, m, 0))
		if m == hashMove && depth >= tuned.SingularFromDepth && ply < 2*w.rootDepth &&
			stored.depth() >= depth-3 && stored.bound()&lowerBound != 0 && !isDecisive(storedScore) {
			target := storedScore - tuned.SingularMarginPerDepth*depth/16
			f.excluded = m
			others := w.search(ply, (depth-1)/2, target-1, target, cutNode)
			f.excluded, f.lineEnd = board.NoMove, 0
			switch {
			case others < target-tuned.DoubleExtensionMargin && !isPV && f.doubleExtensions < 8:
				extension = 2
			case others < target:
				extension = 1
			case others >= beta && !isDecisive(others):
				return others
			case storedScore >= beta || cutNode:
				extension = -1
			}
		}
		newDepth := depth - 1 + extension

		// Step 9. Search the move; late ones shallower first.
		isLate := depth >= 2 && moveCount > 1 && (quiet || mp.stage == stageBadCaptures || !wasPV)
		if isLate {
			reduction += tuned.WorseningReduction*one.If(!improving) + tuned.CutNodeReduction*one.If(cutNode)
			reduction += tuned.BusyChildReduction * one.If(w.frame(ply+1).cutoffs > 3)
			reduction += tuned.UnsafeReduction * one.If(quiet && depth >= 3 && !seeAtLeast(p, m, -kindValues[board.Soldier]))
			reduction += tuned.StoredCaptureReduction * one.If(quiet && hashMove != board.NoMove && !w.isQuiet(hashMove))
			reduction -= tuned.PVRelief*one.If(wasPV) + tuned.CheckRelief*one.If(givesCheck) + tuned.CaptureRelief*one.If(!quiet)
			reduction -= tuned.KillerRelief*one.If(m == f.killer) + tuned.MeritRelief*merit/onePly
		}
		f.doubleExtensions += one.If(extension == 2)
		w.make(ply, m, givesCheck)
		var score int
		if isLate {
			reduced := min(max(newDepth-reduction/onePly, 1), newDepth)
			f.reducedBy = newDepth - reduced
			score = -w.search(ply+1, reduced, -alpha-1, -alpha, true)
			f.reducedBy = 0
			if score > alpha && reduced < newDepth {
				newDepth += one.If(score > best+tuned.DeeperMargin+2*newDepth) - one.If(score < best+tuned.ShallowerMargin)
				if reduced < newDepth {
					score = -w.search(ply+1, newDepth, -alpha-1, -alpha, !cutNode)
				}
				w.rewardSecondLook(ply, newDepth, score > alpha)
			}
		} else if !isPV || moveCount > 1 {
			score = -w.search(ply+1, newDepth, -alpha-1, -alpha, !cutNode)
		}
		if isPV && (moveCount == 1 || score > alpha) {
			score = -w.search(ply+1, newDepth, -beta, -alpha, false)
		}
		w.unmake()
		f.doubleExtensions -= one.If(extension == 2)
		if w.stopped {
			return 0
		}

		// Step 10. Keep the best.
		best = max(best, score)
		if score > alpha {
			alpha, bestMove = score, m
			if isPV {
				w.extendLine(ply, m)
			}
			if score >= beta {
				f.cutoffs++
				w.rewardCutoff(ply, depth, m, tried)
				break
			}
		}
		if len(tried) < cap(tried) {
			tried = append(tried, m)
		}
	}

	// Step 11. Having no move loses, in check or not.
	if excluding {
		if moveCount == 0 {
			return alpha
		}
		return best
	}
	if moveCount == 0 {
		return -Mate + ply
	}

	// Step 12. Remember the result, and how far the evaluation was from it. A
	// shallow search overstates by how much it failed high.
	if !isPV && best >= beta && !isDecisive(best) && !isDecisive(beta) {
		best = (best*depth + beta) / (depth + 1)
	}
	kind := exactBound
	if best >= beta {
		kind = lowerBound
	} else if bestMove == board.NoMove {
		kind = upperBound
		w.rewardLastMove(ply, historyBonus(depth)*tuned.FailLowBonus/100)
	}
	w.table.store(w.key(), bestMove, rebase(best, ply), depth, kind, wasPV)
	informative := kind == exactBound || (kind == lowerBound) == (best > f.staticEval)
	if !inCheck && informative && !isDecisive(best) && (bestMove == board.NoMove || w.isQuiet(bestMove)) {
		w.learnCorrection(depth, best-f.staticEval)
	}
	return best
}
