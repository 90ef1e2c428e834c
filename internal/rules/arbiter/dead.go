package arbiter

import "github.com/chuhe-xiangqi/chuhe/internal/rules/board"

// Dead reports whether the material allows neither checkmate nor stalemate.
func Dead(p *board.Position) bool {
	both := func(k board.Kind) board.Bitboard {
		return p.Pieces(board.Red, k).Or(p.Pieces(board.Black, k))
	}
	if both(board.Chariot).Or(both(board.Horse)).Any() {
		return false
	}
	cannons, soldiers, total := both(board.Cannon), both(board.Soldier), p.Occupied().Count()
	if soldiers.Any() {
		s := soldiers.First()
		return total == 3 && s.Relative(p.At(s).Color()).Rank() == board.Ranks-1
	}
	switch cannons.Count() {
	case 0:
		return true
	case 1:
		advisors := both(board.Advisor).Count()
		cannonIsAlone := p.Side(p.At(cannons.First()).Color()).Count() == 2
		return advisors == 0 || advisors == 1 && cannonIsAlone
	default:
		return total == 4 && p.Side(board.Red).Count() == 2
	}
}
