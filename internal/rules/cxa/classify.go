package cxa

import (
	"math"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

const (
	// moveBound is the most moves that the searches for one move's class may
	// try. A move that needs more counts as idle.
	moveBound = 1_000_000
	// lapBound is shared equally by the moves of a lap. Without it, a long lap
	// in a wild position could keep a server busy for minutes.
	lapBound = 4_000_000
)

// comparison holds the positions on either side of a quiet move.
type comparison struct {
	move          board.Move
	before, after scene
}

// finding is the outcome of the searches for one move's class.
type finding struct {
	label Label
	// needs is how many moves they have to try, or a lower limit if they did not finish.
	needs    int
	finished bool
}

// classify labels the quiet move m, which has just been made on p.
func classify(p *board.Position, m board.Move, bound int) finding {
	if p.InCheck() {
		return finding{label: LabelCheck(p), finished: true}
	}
	work := effort{left: bound, mates: map[mateKey]bool{}}
	c := comparison{move: m, before: scene{effort: &work}, after: scene{effort: &work}}
	if c.begin(p); c.generalFled() {
		return finding{finished: true}
	}
	c.before.barOffers()
	c.after.barOffers()
	var label Label
	check := c.newMate(mateChecks)
	if check == board.NoMove {
		label = c.labelChase()
	}
	if work.spent() {
		return finding{needs: bound + 1}
	}
	needs := bound - work.left
	if check != board.NoMove {
		work.left = math.MaxInt // the mate is proved, and only has to be written out
		mate := c.after.mateLine(check)
		label = Label{Class: MateThreat, Proof: mate, Attackers: moversOf(mate)}
	}
	return finding{label, needs, true}
}

// LabelCheck labels a move that has given check. Its proof takes the general.
func LabelCheck(p *board.Position) Label {
	checkers, general := p.Checkers(p.Turn()), p.General(p.Turn())
	return Label{Class: Check, Proof: []board.Move{board.NewMove(checkers.First(), general)}, Attackers: checkers}
}

// ThreatensShortMate reports whether the quiet move m, just made on p, brings
// a new mate of one or two checks. It is cheap enough for the engine's search,
// and allocates nothing.
func ThreatensShortMate(p *board.Position, m board.Move) bool {
	const checks = 2
	work := effort{left: moveBound}
	c := comparison{move: m, before: scene{effort: &work}, after: scene{effort: &work}}
	c.begin(p)
	return !c.generalFled() && c.newMate(checks) != board.NoMove
}

func (c *comparison) begin(p *board.Position) {
	earlier := *p
	earlier.Unmake(c.move, board.NoPiece)
	c.before.begin(&earlier, earlier.Turn())
	c.after.begin(p, earlier.Turn())
}

func (c *comparison) wasInCheck() bool { return c.before.muted.Any() }

// generalFled reports a general's move out of check, which is always idle.
func (c *comparison) generalFled() bool {
	return c.wasInCheck() && c.after.position.At(c.move.To()).Kind() == board.General
}

// newMate returns the first check of the shortest mate that the same piece
// could not start on the same point before, or NoMove.
func (c *comparison) newMate(mostChecks int) board.Move {
	var buffer moveBuffer
	firsts := c.after.appendChecks(buffer[:0], board.Everywhere())
	for checks := 1; checks <= mostChecks; checks++ {
		for _, first := range firsts {
			if c.after.isBarred(first) || !c.after.checkMates(first, checks, withBars) {
				continue
			}
			earlier := first
			if first.From() == c.move.To() {
				earlier = board.NewMove(c.move.From(), first.To())
			}
			if !c.before.startsMate(earlier, mostChecks) {
				return first
			}
		}
	}
	return board.NoMove
}
