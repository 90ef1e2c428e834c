package search

import "github.com/chuhe-xiangqi/chuhe/internal/rules/board"

// outlook says what awaits each kind of the mover's pieces on each point.
type outlook struct {
	// dangers holds the points that a cheaper enemy attacks.
	dangers [board.Kinds]board.Bitboard
	// checks holds the points from which the piece itself would check.
	checks [board.Kinds]board.Bitboard
	// attacked holds the points that any enemy attacks.
	attacked board.Bitboard
	// lines holds the mover's pieces that aim at the general, with the points between.
	lines board.Bitboard
}

func (o *outlook) survey(p *board.Position) {
	us, them := p.Turn(), p.Turn().Other()
	attacked := p.LesserReach(them)
	o.dangers[board.Horse], o.dangers[board.Cannon] = attacked, attacked
	for set := p.Pieces(them, board.Horse); set.Any(); set = set.Rest() {
		attacked = attacked.Or(p.HorseReach(set.First()))
	}
	for set := p.Pieces(them, board.Cannon); set.Any(); set = set.Rest() {
		attacked = attacked.Or(p.CannonFire(set.First()))
	}
	o.dangers[board.Chariot] = attacked
	for set := p.Pieces(them, board.Chariot); set.Any(); set = set.Rest() {
		attacked = attacked.Or(p.ChariotReach(set.First()))
	}
	general := p.General(them)
	o.attacked = attacked.Or(p.Reach(general))

	o.checks[board.Horse] = p.HorseOrigins(general)
	o.checks[board.Chariot] = p.ChariotReach(general)
	o.checks[board.Cannon] = p.CannonFire(general)
	o.checks[board.Soldier] = board.Origins(board.NewPiece(us, board.Soldier), general)
	o.lines = p.AllAiming(general, us)
	for set := o.lines; set.Any(); set = set.Rest() {
		o.lines = o.lines.Or(board.Path(set.First(), general))
	}
}

func (o *outlook) safeChecks(kind board.Kind) board.Bitboard {
	return o.checks[kind].Without(o.attacked)
}

// mayCheck is true of every move that checks, and is quicker to ask than the board.
func (o *outlook) mayCheck(p *board.Position, m board.Move) bool {
	return o.checks[p.At(m.From()).Kind()].Or(o.lines).Has(m.To()) || o.lines.Has(m.From())
}
