package nnue

import "github.com/chuhe-xiangqi/chuhe/internal/rules/board"

// Balance is the mover's lead in advisors, elephants, horses, chariots, cannons,
// soldiers, and soldiers across the river.
type Balance [7]int

// BalanceOf counts a position's pieces.
func BalanceOf(p *board.Position) (lead Balance) {
	us, them := p.Turn(), p.Turn().Other()
	for kind := board.Advisor; kind <= board.Soldier; kind++ {
		lead[kind-board.Advisor] = p.Pieces(us, kind).Count() - p.Pieces(them, kind).Count()
	}
	lead[len(lead)-1] = crossedSoldiers(p, us) - crossedSoldiers(p, them)
	return lead
}

func crossedSoldiers(p *board.Position, c board.Color) int {
	return p.Pieces(c, board.Soldier).Without(board.Half(c)).Count()
}
