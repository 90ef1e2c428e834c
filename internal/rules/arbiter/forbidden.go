package arbiter

import "github.com/chuhe-xiangqi/chuhe/internal/rules/board"

// forbidden judges the last move, which produced p, for a rule set that refuses moves.
func (h History) forbidden(p *board.Position, rules *behaviour) Ruling {
	first := len(h) - 1
	for range rules.refusedOccurrence - 1 {
		// The starting position was not produced by any run of moves.
		if first = h.Previous(first); first <= 0 {
			return Ruling{}
		}
	}
	mover, since := p.Turn().Other(), first-1
	if h.allChecks(len(h)-1, since) {
		return Ruling{PerpetualCheck, mover, p.General(p.Turn()), since}
	}
	if rules.refusesShuttle {
		if victims := h.shuttleVictims(p, first); victims.Any() {
			return Ruling{DirectChase, mover, victims.First(), since}
		}
	}
	return Ruling{}
}

// shuttleVictims returns the unprotected pieces that one piece attacked with
// every move from index first on, while it shuttled between two points.
func (h History) shuttleVictims(p *board.Position, first int) board.Bitboard {
	defender := p.Turn()
	suspects := p.Side(defender).Without(p.Pieces(defender, board.General))
	shuttle := h.Last().Move
	var r rewinder
	for r.start(p, h); suspects.Any(); shuttle = shuttle.Reverse() {
		if r.step().Move != shuttle {
			break
		}
		for victim := range suspects.All() {
			capture := board.NewMove(shuttle.To(), victim)
			if !r.position.CanPlay(capture) || Protected(&r.position, capture) {
				suspects = suspects.Without(board.Bit(victim))
			}
		}
		if r.index == first {
			return r.identify(suspects)
		}
		suspects = r.back(r.back(suspects))
	}
	return board.Bitboard{}
}
