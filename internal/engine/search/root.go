package search

import (
	"cmp"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// rootMove is a move of the root with its latest line.
type rootMove struct {
	Line
	// latest is the score in the current pass: -infinity unless it was the best.
	latest int
	nodes  int64
}

func (r *rootMove) move() board.Move { return r.Moves[0] }

// deepen searches to ever greater depths until the job ends.
func (w *worker) deepen() {
	lines := min(max(w.Lines, 1), len(w.roots))
	var pace pace
	for w.rootDepth = 1; w.rootDepth <= MaxDepth; w.rootDepth++ {
		w.selDepth = 0
		for w.firstRoot = 0; w.firstRoot < lines && !w.stopped; w.firstRoot++ {
			w.aspire()
			if !w.stopped {
				sortRoots(w.roots[:w.firstRoot+1])
			}
		}
		if w.isMain {
			w.prove()
			w.publish(w.roots[:lines])
		}
		if w.stopped || w.isMain && w.isDone(&pace) {
			return
		}
	}
}

func sortRoots(roots []rootMove) {
	slices.SortStableFunc(roots, func(a, b rootMove) int { return cmp.Compare(b.latest, a.latest) })
}

// aspire finds one line, in a window around its last score that widens as needed.
func (w *worker) aspire() {
	alpha, beta := -infinity, infinity
	guess := w.roots[w.firstRoot].Score
	margin := 2 + tuned.AspirationMargin + guess*guess/16384
	if w.rootDepth >= 4 && !isDecisive(guess) {
		alpha, beta = max(guess-margin, -infinity), min(guess+margin, infinity)
	}
	for depth := w.rootDepth; ; margin += margin / 2 {
		score := w.searchRoot(depth, alpha, beta)
		switch {
		case w.stopped:
			return
		case score <= alpha:
			alpha, beta = max(score-margin, -infinity), (alpha+beta)/2
			depth = w.rootDepth
		case score >= beta:
			beta = min(score+margin, infinity)
			if !isDecisive(score) {
				depth = max(depth-1, w.rootDepth-3, 1)
			}
		default:
			return
		}
	}
}

// searchRoot searches the root moves from firstRoot on, and brings the best to the front.
func (w *worker) searchRoot(depth, alpha, beta int) int {
	f, roots := w.frame(0), w.roots[w.firstRoot:]
	if !w.history.Last().Check {
		f.staticEval = w.evaluate()
	}
	w.frame(2).cutoffs = 0
	w.orderRoots(roots[1:])
	best := -infinity
	for i := 0; i < len(roots) && best < beta; i++ {
		m, nodesBefore := roots[i].move(), w.nodes
		score := w.searchRootMove(m, i+1, depth, alpha, beta)
		roots[i].nodes += w.nodes - nodesBefore
		if w.stopped {
			break
		}
		best = max(best, score)
		if score <= alpha {
			continue
		}
		alpha = score
		w.extendLine(0, m)
		found := roots[i]
		found.latest = score
		found.Line = Line{Depth: w.rootDepth, SelDepth: w.selDepth, Score: score, Moves: slices.Clone(f.line[:f.lineEnd])}
		copy(roots[1:], roots[:i])
		roots[0] = found
	}
	return best
}

// orderRoots puts first the moves that have taken the most work to refute.
func (w *worker) orderRoots(roots []rootMove) {
	slices.SortStableFunc(roots, func(a, b rootMove) int { return cmp.Compare(b.nodes, a.nodes) })
}

func (w *worker) searchRootMove(m board.Move, number, depth, alpha, beta int) int {
	quiet, givesCheck := w.isQuiet(m), w.position.GivesCheck(m)
	w.make(0, m, givesCheck)
	defer w.unmake()
	if number > 1 {
		reduced := depth - 1
		if depth >= 3 && number > 3 && quiet && !givesCheck {
			reduced = max(depth-lateReduction(depth, number)/onePly, 1)
		}
		score := -w.search(1, reduced, -alpha-1, -alpha, true)
		if score > alpha && reduced < depth-1 {
			score = -w.search(1, depth-1, -alpha-1, -alpha, true)
		}
		if score <= alpha {
			return score
		}
	}
	return -w.search(1, depth-1, -beta, -alpha, false)
}
