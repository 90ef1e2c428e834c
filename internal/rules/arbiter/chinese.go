package arbiter

import (
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/cxa"
)

// conduct is what all of one side's moves in a stretch have in common, under
// the Chinese rules.
type conduct struct {
	idles, checksOnly, chasesOnly bool
	// vague is set by a chase that has no kind of prey.
	vague        bool
	prey, single cxa.Prey
	// victims were chased by every move, and are named by where they stand at the end.
	victims board.Bitboard
}

func newConduct() conduct {
	const anyPrey = cxa.ChariotPrey | cxa.LoosePrey
	return conduct{checksOnly: true, chasesOnly: true, prey: anyPrey, single: anyPrey, victims: board.Everywhere()}
}

func (c *conduct) add(label cxa.Label) {
	c.idles = c.idles || label.Class == cxa.Idle
	c.checksOnly = c.checksOnly && label.Class == cxa.Check
	c.chasesOnly = c.chasesOnly && label.Class == cxa.Chase
	c.vague = c.vague || label.Class == cxa.Chase && label.Prey == 0
	c.prey &= label.Prey
	c.single &= label.Single
	c.victims = c.victims.And(label.Victims)
}

// rank is higher for the graver conduct.
func (c *conduct) rank() int {
	switch {
	case c.idles:
		return 0
	case c.checksOnly:
		return 3
	case c.vague:
		return 1
	default:
		return 2
	}
}

// isWorseThan reports whether a side loses by its conduct. Where both chase the
// same kind of prey, one piece that does so alone is worse than several.
func (c *conduct) isWorseThan(other *conduct) bool {
	if c.rank() != other.rank() {
		return c.rank() > other.rank()
	}
	for _, prey := range [...]cxa.Prey{cxa.ChariotPrey, cxa.LoosePrey} {
		if c.prey&other.prey&prey != 0 && (c.single^other.single)&prey != 0 {
			return c.single&prey != 0
		}
	}
	return false
}

func (c *conduct) ruling(side board.Color, since int) Ruling {
	switch {
	case !c.chasesOnly:
		return Ruling{Offence: MixedAttack, Offender: side, Since: since}
	case c.victims.Any():
		return Ruling{DirectChase, side, c.victims.First(), since}
	default:
		return Ruling{Offence: VariedChase, Offender: side, Since: since}
	}
}

// judgeAttacks applies the Chinese ranking to the moves made since the current
// position p stood at index since.
func (h History) judgeAttacks(p *board.Position, since int, memo *cxa.Memo) Ruling {
	if ruling, checked := h.judgeChecks(p, since); checked {
		return ruling
	}
	conducts := [2]conduct{newConduct(), newConduct()}
	lapPlies := h.longerLap(since)
	var r rewinder
	for r.start(p, h); r.index > since; r.back(board.Bitboard{}) {
		if c := &conducts[r.position.Turn().Other()]; !c.idles {
			label := chineseLabel(&r, lapPlies, memo)
			label.Victims = r.identify(label.Victims)
			c.add(label)
		}
	}
	for side := range conducts {
		if conducts[side].isWorseThan(&conducts[1-side]) {
			return conducts[side].ruling(board.Color(side), since)
		}
	}
	return Ruling{Since: since}
}

// longerLap returns the plies of the longer lap since index since. A warning has
// one lap and a verdict two, so both give a move's searches the same bound.
func (h History) longerLap(since int) int {
	now := len(h) - 1
	second := h.Previous(now)
	return max(now-second, second-since)
}

// chineseLabel classifies the move that produced the rewinder's position. With
// no memo it only guesses, from the WXF's chases and the shortest mates.
func chineseLabel(r *rewinder, lapPlies int, memo *cxa.Memo) cxa.Label {
	p, step := &r.position, r.step()
	switch {
	case memo != nil:
		return memo.Classify(p, step.Move, lapPlies)
	case step.Check:
		return cxa.Label{Class: cxa.Check}
	case r.history[r.index-1].Check && p.At(step.Move.To()).Kind() == board.General:
		return cxa.Label{}
	case cxa.ThreatensShortMate(p, step.Move):
		return cxa.Label{Class: cxa.MateThreat}
	}
	if victims := chaseBy(p, step.Move, board.Everywhere()).victims; victims.Any() {
		return cxa.Label{Class: cxa.Chase, Victims: victims, Prey: cxa.LoosePrey}
	}
	return cxa.Label{}
}

// judgeAttacksThreefold judges the current position p if it stands for the
// third time, over both laps together.
func (h History) judgeAttacksThreefold(p *board.Position, memo *cxa.Memo) (ruling Ruling, repeated bool) {
	first, _, repeated := h.laps()
	if !repeated {
		return Ruling{}, false
	}
	return h.judgeAttacks(p, first, memo), true
}

func (h History) guessAttacks(p *board.Position, since int) Ruling {
	return h.judgeAttacks(p, since, nil)
}
