package arbiter

import (
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/cxa"
)

// Offence ranks what all of a side's moves in a stretch had in common.
type Offence uint8

// The offences. The WXF ranks those up to PerpetualCheck in this order, and
// the side with the graver one loses.
const (
	Harmless Offence = iota
	IndirectChase
	DirectChase
	PerpetualCheck

	// Only the Chinese rules forbid these, which have no one victim.
	VariedChase
	MixedAttack
)

// Ruling is the judgement on a stretch of moves. Harmless means a draw.
type Ruling struct {
	Offence  Offence
	Offender board.Color
	// Victim is where the chased piece, or the checked general, stands at the end.
	Victim board.Square
	// Since is the index of the position at which the stretch began.
	Since int
}

// judgeLap applies the WXF ranking to the moves made since the current
// position p last stood at index since.
func (h History) judgeLap(p *board.Position, since int) Ruling {
	if ruling, checked := h.judgeChecks(p, since); checked {
		return ruling
	}
	red, black := h.judgeChase(p, board.Red, since), h.judgeChase(p, board.Black, since)
	switch {
	case red.Offence > black.Offence:
		return red
	case black.Offence > red.Offence:
		return black
	default:
		return Ruling{Since: since}
	}
}

// judgeThreefold judges the current position p if it stands for the third
// time. A side loses only if it loses both over the two laps and over the last.
func (h History) judgeThreefold(p *board.Position, _ *cxa.Memo) (ruling Ruling, repeated bool) {
	first, second, repeated := h.laps()
	if !repeated {
		return Ruling{}, false
	}
	whole, lastLap := h.judgeLap(p, first), h.judgeLap(p, second)
	if lastLap.Offence == Harmless || lastLap.Offender != whole.Offender {
		return Ruling{Since: first}, true
	}
	return whole, true
}

// laps returns the last two indexes at which the current position stood before.
func (h History) laps() (first, second int, found bool) {
	if second = h.Previous(len(h) - 1); second < 0 {
		return 0, 0, false
	}
	first = h.Previous(second)
	return first, second, first >= 0
}

// judgeChecks judges the moves since index since, if a side checked with all of its own.
func (h History) judgeChecks(p *board.Position, since int) (ruling Ruling, checked bool) {
	last := p.Turn().Other()
	lastChecks, otherChecks := h.allChecks(len(h)-1, since), h.allChecks(len(h)-2, since)
	switch {
	case lastChecks && otherChecks:
		return Ruling{Since: since}, true
	case lastChecks:
		return Ruling{PerpetualCheck, last, p.General(last.Other()), since}, true
	case otherChecks:
		return Ruling{PerpetualCheck, last.Other(), p.General(last), since}, true
	default:
		return Ruling{Since: since}, false
	}
}

// judgeLapByChecks is like judgeLap, but takes no account of chases.
func (h History) judgeLapByChecks(p *board.Position, since int) Ruling {
	ruling, _ := h.judgeChecks(p, since)
	return ruling
}

// allChecks reports whether the move at index i, and each earlier move of the
// same side after index since, gave check.
func (h History) allChecks(i, since int) bool {
	for ; i > since; i -= 2 {
		if !h[i].Check {
			return false
		}
	}
	return true
}

func (h History) judgeChase(p *board.Position, side board.Color, since int) Ruling {
	c := h.perpetualChase(p, side, since, p.Side(side.Other()))
	switch {
	case c.direct.Any():
		return Ruling{DirectChase, side, c.direct.First(), since}
	case c.victims.Any():
		return Ruling{IndirectChase, side, c.victims.First(), since}
	default:
		return Ruling{}
	}
}

// perpetualChase returns the suspects that every move of a side chased, with
// all pieces named by where they stand at the end.
func (h History) perpetualChase(p *board.Position, side board.Color, since int, suspects board.Bitboard) (all chase) {
	var r rewinder
	for r.start(p, h); r.index > since; suspects = r.back(suspects) {
		if r.position.Turn() == side {
			continue
		}
		if r.step().Check {
			return chase{}
		}
		one := chaseBy(&r.position, r.step().Move, suspects)
		if suspects = one.victims; !suspects.Any() {
			return chase{}
		}
		all.direct = all.direct.Or(r.identify(one.direct))
		all.attackers = all.attackers.Or(r.identify(one.attackers))
	}
	all.victims = r.identify(suspects)
	all.direct = all.direct.And(all.victims)
	return all
}

// chasers returns where the pieces that chased a ruling's victim stand in the
// current position p.
func (h History) chasers(p *board.Position, ruling Ruling, _ *cxa.Memo) board.Bitboard {
	return h.perpetualChase(p, ruling.Offender, ruling.Since, board.Bit(ruling.Victim)).attackers
}

// checkers returns where the pieces that gave a ruling's checks stand in the
// current position p.
func (h History) checkers(p *board.Position, ruling Ruling) (found board.Bitboard) {
	var r rewinder
	for r.start(p, h); r.index > ruling.Since; r.back(board.Bitboard{}) {
		found = found.Or(r.identify(r.position.Checkers(ruling.Offender.Other())))
	}
	return found
}
