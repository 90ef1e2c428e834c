// Package arbiter judges what a position alone does not show: repetition, the
// move limit and dead material. The rules library and the engine both call
// it, so they cannot disagree. docs/rules.md states the rules.
package arbiter

import (
	"math"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// countedChecks is how many checks by one side count towards the move limit.
const countedChecks = 10

// Step is a move together with the state that it produced.
type Step struct {
	Hash uint64
	// Quiet counts the plies since a capture, and Counted those of them that
	// count towards the move limit.
	Quiet, Counted int32
	// Reversible counts the steps before this one that could repeat it.
	Reversible int32
	Move       board.Move
	Captured   board.Piece
	Check      bool

	checks  [2]uint16
	excused bool // an uncounted check, whose reply is not counted either
	perSide bool // see behaviour.countsPerSide
}

// History lists the steps of a game. The first is the start, and has no move.
type History []Step

// Begin returns the first step of a game that starts some plies after a capture.
func (s RuleSet) Begin(p *board.Position, quiet int) Step {
	return Step{
		Hash:    p.Hash(),
		Quiet:   int32(quiet),
		Counted: int32(quiet),
		Check:   p.InCheck(),
		perSide: behaviours[s].countsPerSide,
	}
}

// Last returns the step that produced the current position.
func (h History) Last() *Step { return &h[len(h)-1] }

// Make plays a legal move on p and records it. The caller says whether the
// move checks, because a search already knows.
func (h *History) Make(p *board.Position, m board.Move, check bool) {
	mover := p.Turn()
	captured := p.Make(m)
	*h = append(*h, Step{Hash: p.Hash(), Move: m, Captured: captured, Check: check, perSide: h.Last().perSide})
	if captured != board.NoPiece {
		return
	}
	previous, step := &(*h)[len(*h)-2], h.Last()
	step.Quiet = previous.Quiet + 1
	step.Reversible = previous.Reversible + 1
	step.Counted = previous.Counted
	step.checks = previous.checks
	if check {
		step.excused = step.checks[mover] >= countedChecks
		step.checks[mover] = min(step.checks[mover], math.MaxUint16-1) + 1
	}
	switch {
	case step.perSide:
		// Each side's count leaves out its own excess checks, and the higher count draws.
		excess := max(int32(min(step.checks[board.Red], step.checks[board.Black]))-countedChecks, 0)
		step.Counted = step.Quiet - 2*excess
	case !step.excused && !previous.excused:
		step.Counted++
	}
}

// Pass records a search's null move, across which nothing repeats.
func (h *History) Pass(p *board.Position) {
	p.Pass()
	last := h.Last()
	*h = append(*h, Step{Hash: p.Hash(), Quiet: last.Quiet, Counted: last.Counted, checks: last.checks, perSide: last.perSide})
}

// Unmake takes back the last move or pass.
func (h *History) Unmake(p *board.Position) {
	if last := h.Last(); last.Move == board.NoMove {
		p.Pass()
	} else {
		p.Unmake(last.Move, last.Captured)
	}
	*h = (*h)[:len(*h)-1]
}

// Previous returns the index at which the position at index i last stood
// before, or -1.
func (h History) Previous(i int) int {
	const shortestLap = 4
	hash, oldest := h[i].Hash, i-int(h[i].Reversible)
	for earlier := i - shortestLap; earlier >= oldest; earlier -= 2 {
		if h[earlier].Hash == hash {
			return earlier
		}
	}
	return -1
}

// Occurrences returns how often the current position has stood, this time included.
func (h History) Occurrences() (count int) {
	for i := len(h) - 1; i >= 0; i = h.Previous(i) {
		count++
	}
	return count
}
