package search

import (
	"sync/atomic"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/arbiter"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// frame is the state of the search at one ply.
type frame struct {
	staticEval int
	killer     board.Move
	// excluded is the move left out while testing whether it is singular.
	excluded         board.Move
	doubleExtensions int
	cutoffs          int
	// reducedBy is the number of plies taken off the move being searched.
	reducedBy int
	// followers is the continuation history of the move being searched.
	followers *continuation
	lineEnd   int
	line      [MaxPly + 1]board.Move
	// The singular search runs inside the node's own loop, so it has its own picker.
	pickers [2]picker
}

// framesBeforeRoot lets a node look back without asking how deep it is.
const framesBeforeRoot = 4

// worker is one search thread.
type worker struct {
	*job
	table     *table
	evaluator *nnue.Evaluator
	isMain    bool
	prover    *prover // only the main thread has one

	position board.Position
	history  arbiter.History
	roots    []rootMove
	// firstRoot is the line being searched: the better ones are left out.
	firstRoot int
	rootDepth int
	selDepth  int
	// noNullBefore forbids null moves in the first plies of a verification.
	noNullBefore int

	nodes, nextPoll int64
	sharedNodes     atomic.Int64
	stopped         bool

	frames    [framesBeforeRoot + MaxPly + 3]frame
	histories histories
}

func (w *worker) frame(ply int) *frame { return &w.frames[framesBeforeRoot+ply] }

func (w *worker) prepare(j *job) {
	w.job = j
	w.position = j.Position
	w.history = append(w.history[:0], j.History...)
	w.roots = w.roots[:0]
	for _, m := range j.Moves {
		w.roots = append(w.roots, rootMove{Line: Line{Score: -infinity, Moves: []board.Move{m}}})
	}
	w.nodes, w.nextPoll, w.stopped, w.noNullBefore = 0, 0, false, 0
	w.sharedNodes.Store(0)
	for i := range w.frames {
		f := &w.frames[i]
		f.staticEval, f.killer, f.cutoffs = noScore, board.NoMove, 0
		f.followers = &w.histories.continuations[noPlacement]
	}
	w.histories.age()
	w.evaluator.Reset(&w.position)
}

func (w *worker) key() uint64 { return w.position.Hash() ^ w.salt }

func (w *worker) isQuiet(m board.Move) bool { return w.position.At(m.To()) == board.NoPiece }

// officers returns a side's chariots, horses and cannons.
func officers(p *board.Position, c board.Color) board.Bitboard {
	return p.Pieces(c, board.Chariot).Or(p.Pieces(c, board.Horse)).Or(p.Pieces(c, board.Cannon))
}

// hashMove returns an entry's move if it is legal here: keys can collide.
func (w *worker) hashMove(e entry) board.Move {
	if m := e.move(); m != board.NoMove && w.position.IsLegal(m) {
		return m
	}
	return board.NoMove
}

// expect starts to load what the node after m will read first. The sooner it
// is called, the less that node waits for memory.
func (w *worker) expect(m board.Move) {
	hash := w.position.HashAfter(m)
	prefetch(w.table.bucket(hash^w.salt), w.evaluator.Slot(hash))
}

func (w *worker) make(ply int, m board.Move, givesCheck bool) {
	w.frame(ply).followers = &w.histories.continuations[w.placementAfter(m)]
	w.evaluator.Push(&w.position, m)
	w.history.Make(&w.position, m, givesCheck)
	w.nodes++
}

func (w *worker) unmake() {
	w.history.Unmake(&w.position)
	w.evaluator.Pop()
}

// evaluate returns the static value, which fades as the move limit nears.
func (w *worker) evaluate() int {
	// The correction comes first, so that its loads overlap the work below.
	correction := w.correction()
	value := w.evaluator.Evaluate(&w.position)
	const fadeUnit = 1 << 16
	value = value * (fadeUnit - w.fadePerPly*int(w.history.Last().Counted)) / fadeUnit
	value += correction
	if w.Flaws.Noise > 0 {
		value += w.Flaws.misjudgement(w.position.Hash())
	}
	return min(max(value, -maxEval), maxEval)
}

// extendLine makes m, followed by the child's line, the best line at a ply.
func (w *worker) extendLine(ply int, m board.Move) {
	f, child := w.frame(ply), w.frame(ply+1)
	f.line[0] = m
	f.lineEnd = 1 + copy(f.line[1:], child.line[:child.lineEnd])
}
