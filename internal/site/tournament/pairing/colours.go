package pairing

import "github.com/chuhe-xiangqi/chuhe/xiangqi"

// strength is how much a player wants a colour.
type strength int8

const (
	indifferent strength = iota
	mild
	strong
	absolute
)

type preference struct {
	side     xiangqi.Color
	strength strength
}

// lean returns what a game on one side adds to a player's balance.
func lean(side xiangqi.Color) int {
	if side == xiangqi.Red {
		return 1
	}
	return -1
}

func preferenceOf(p *player) preference {
	if len(p.colours) == 0 {
		return preference{}
	}
	last := p.colours[len(p.colours)-1]
	rarer := xiangqi.Red
	if p.balance > 0 {
		rarer = xiangqi.Black
	}
	switch {
	case abs(p.balance) >= 2:
		return preference{rarer, absolute}
	case p.hadTwiceRunning(last):
		return preference{last.Other(), absolute}
	case p.balance != 0:
		return preference{rarer, strong}
	default:
		return preference{last.Other(), mild}
	}
}

func (p *player) hadTwiceRunning(side xiangqi.Color) bool {
	games := len(p.colours)
	return games >= 2 && p.colours[games-1] == side && p.colours[games-2] == side
}

// wantSameSide reports whether one of two players must be denied their preference.
func wantSameSide(a, b *player) bool {
	return a.wants.side == b.wants.side && a.wants.strength != indifferent && b.wants.strength != indifferent
}

// coloursClash reports whether two players must not meet because of their colours (C3).
func coloursClash(a, b *player) bool {
	return a.wants == b.wants && a.wants.strength == absolute && !a.topscorer && !b.topscorer
}

// sideOfHigher returns the colour of a pair's higher-ranked player.
func sideOfHigher(higher, lower *player) xiangqi.Color {
	h, l := higher.wants, lower.wants
	switch {
	case h.strength > l.strength:
		return h.side
	case h.strength < l.strength:
		return l.side.Other()
	case h.strength == indifferent:
		return higher.firstSide
	case h.side != l.side:
		return h.side
	case h.strength == absolute && abs(higher.balance) > abs(lower.balance):
		return h.side
	case h.strength == absolute && abs(higher.balance) < abs(lower.balance):
		return l.side.Other()
	}
	for i, j := len(higher.colours)-1, len(lower.colours)-1; i >= 0 && j >= 0; i, j = i-1, j-1 {
		if higher.colours[i] != lower.colours[j] {
			return higher.colours[i].Other()
		}
	}
	return h.side
}

// denied returns whichever of a pair does not get the colour they want, or nil.
func denied(higher, lower *player) *player {
	switch {
	case !wantSameSide(higher, lower):
		return nil
	case sideOfHigher(higher, lower) == higher.wants.side:
		return lower
	default:
		return higher
	}
}

func abs(n int) int { return max(n, -n) }
