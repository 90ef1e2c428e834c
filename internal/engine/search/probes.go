package search

import "github.com/chuhe-xiangqi/chuhe/internal/rules/board"

// These shallow searches try to settle a node before its moves are searched.

// canPass reports whether the side to move surely has harmless waiting moves.
func canPass(p *board.Position) bool {
	return p.Pieces(p.Turn(), board.Chariot).Any() || officers(p, p.Turn()).Count() >= 2
}

// searchNull returns at least beta if the position holds even after a pass.
func (w *worker) searchNull(ply, depth, beta int, cutNode bool) int {
	const verifyFromDepth = 7
	w.frame(ply).followers = &w.histories.continuations[noPlacement]
	w.history.Pass(&w.position)
	w.nodes++
	score := -w.search(ply+1, depth, -beta, -beta+1, !cutNode)
	w.history.Unmake(&w.position)
	if score >= beta && depth >= verifyFromDepth && w.noNullBefore == 0 {
		w.noNullBefore = ply + 3*depth/4
		score = w.search(ply, depth, beta-1, beta, false)
		w.noNullBefore = 0
	}
	if score >= decisive {
		return beta
	}
	return score
}

// searchGoodCaptures returns at least target if some capture reaches it.
func (w *worker) searchGoodCaptures(ply, depth, target int, cutNode bool) int {
	p, f := &w.position, w.frame(ply)
	mp := &f.pickers[0]
	mp.start(board.NoMove, board.NoMove, true)
	for m := mp.next(w, ply); m != board.NoMove; m = mp.next(w, ply) {
		if !seeAtLeast(p, m, target-f.staticEval) || w.Flaws.Blindness > 0 && w.Flaws.overlooks(p, m) {
			continue
		}
		w.make(ply, m, p.GivesCheck(m))
		score := -w.quiesce(ply+1, -target, -target+1, false)
		if score >= target {
			score = -w.search(ply+1, depth, -target, -target+1, !cutNode)
		}
		w.unmake()
		if score >= target && !w.stopped {
			w.table.store(w.key(), m, rebase(score, ply), max(depth, 0)+1, lowerBound, false)
			return score
		}
	}
	return -infinity
}
