package search

import "github.com/chuhe-xiangqi/chuhe/internal/rules/board"

var kindValues = [board.Kinds]int{
	board.General:  maxEval,
	board.Advisor:  170,
	board.Elephant: 170,
	board.Horse:    420,
	board.Chariot:  950,
	board.Cannon:   420,
	board.Soldier:  90,
}

// seeAtLeast is the static exchange evaluation: it reports whether m wins at
// least threshold once both sides have made the captures on its destination
// that suit them. Attackers are found afresh after each capture, because a
// piece that leaves may give a cannon its one screen, or take it away.
func seeAtLeast(p *board.Position, m board.Move, threshold int) bool {
	from, to := m.From(), m.To()
	balance := kindValues[p.At(to).Kind()] - threshold
	if balance < 0 {
		return false
	}
	exposed := p.At(from).Kind()
	if exposed == board.General || balance >= kindValues[exposed] {
		return true
	}
	occupied := p.Occupied().Without(board.Bit(from))
	// balance is what the side that captured last has to spare.
	for side := p.Turn().Other(); ; side = side.Other() {
		attacker, kind := cheapestAttacker(p, to, side, occupied)
		if kind == 0 {
			return side != p.Turn()
		}
		balance = kindValues[exposed] - balance - 1
		if balance >= kindValues[kind] {
			return side == p.Turn()
		}
		exposed, occupied = kind, occupied.Without(board.Bit(attacker))
	}
}

// cheapestAttacker returns kind zero if there is none.
func cheapestAttacker(p *board.Position, target board.Square, by board.Color, occupied board.Bitboard) (at board.Square, kind board.Kind) {
	cheapest := infinity
	for set := p.AllAiming(target, by).And(occupied); set.Any(); set = set.Rest() {
		from := set.First()
		if k := p.At(from).Kind(); kindValues[k] < cheapest && board.Connects(k, from, target, occupied) {
			at, kind, cheapest = from, k, kindValues[k]
		}
	}
	return at, kind
}

// CanWinMaterial reports whether the side to move has a capture that gains
// more than a soldier once the exchange is over.
func CanWinMaterial(p *board.Position) bool {
	var sets board.MoveSets
	p.GenerateTo(&sets, p.Turn(), p.Side(p.Turn().Other()))
	for i := range sets.Len() {
		from, targets := sets.Piece(i)
		for to := range targets.All() {
			if seeAtLeast(p, board.NewMove(from, to), kindValues[board.Soldier]+1) {
				return true
			}
		}
	}
	return false
}
