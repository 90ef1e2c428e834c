package search

import "github.com/chuhe-xiangqi/chuhe/internal/rules/board"

// quiesce searches captures and check evasions until the position is quiet. At
// its first ply it also tries safe checks.
func (w *worker) quiesce(ply, alpha, beta int, isFirst bool) int {
	p, f := &w.position, w.frame(ply)
	isPV, inCheck := beta-alpha > 1, w.history.Last().Check
	f.lineEnd = 0
	if w.shouldStop() {
		return 0
	}
	if score, over := w.judge(ply); over {
		return score
	}
	if ply >= MaxPly {
		return w.evaluate()
	}
	w.selDepth = max(w.selDepth, ply)

	stored := w.table.probe(w.key())
	storedScore := rebase(stored.score(), -ply)
	if !isPV && stored.settles(storedScore, beta) {
		return storedScore
	}

	best, standPat := -Mate+ply, -infinity
	if !inCheck {
		standPat = w.evaluate()
		best = standPat
		if !isDecisive(storedScore) && stored.settles(storedScore, best) {
			best = storedScore
		}
		if best >= beta {
			return (best + beta) / 2
		}
		alpha = max(alpha, best)
	}

	hashMove, bestMove := w.hashMove(stored), board.NoMove
	if !inCheck && w.isQuiet(hashMove) {
		hashMove = board.NoMove
	}
	mp := &f.pickers[0]
	mp.start(hashMove, board.NoMove, !inCheck)
	wantsChecks := isFirst && !inCheck && standPat+tuned.QuiescenceCheckMargin > alpha
	for tried := 0; ; tried++ {
		m := mp.next(w, ply)
		if m == board.NoMove && wantsChecks {
			m = mp.nextSafeCheck(w)
		}
		if m == board.NoMove {
			break
		}
		w.expect(m)
		givesCheck := p.GivesCheck(m)
		if !inCheck {
			if w.Flaws.Blindness > 0 && w.Flaws.overlooks(p, m) {
				continue
			}
			if !givesCheck && m.To() != w.history.Last().Move.To() {
				if hope := standPat + kindValues[p.At(m.To()).Kind()] + tuned.DeltaMargin; hope <= alpha {
					best = max(best, hope)
					continue
				}
				if tried >= 2 {
					continue
				}
			}
		}

		w.make(ply, m, givesCheck)
		score := -w.quiesce(ply+1, -beta, -alpha, false)
		w.unmake()
		if w.stopped {
			return 0
		}
		best = max(best, score)
		if score > alpha {
			alpha, bestMove = score, m
			if isPV {
				w.extendLine(ply, m)
			}
			if score >= beta {
				break
			}
		}
		// One evasion that is not mated shows that the check is no mate.
		mp.skipQuiets = mp.skipQuiets || best > -decisive
	}

	kind := upperBound
	if best >= beta {
		kind = lowerBound
	}
	w.table.store(w.key(), bestMove, rebase(best, ply), 0, kind, stored.wasPV())
	return best
}
