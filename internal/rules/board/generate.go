package board

// MaxMoves is more than the number of legal moves in any position.
const MaxMoves = 128

// MoveSets holds legal moves as a set of destinations for each piece. Callers
// that only count moves, or want only captures, never pay to list the rest.
type MoveSets struct {
	count   int
	origins [16]Square
	targets [16]Bitboard
}

func (ms *MoveSets) add(from Square, targets Bitboard) {
	ms.origins[ms.count&15] = from
	ms.targets[ms.count&15] = targets
	ms.count++
}

// Len returns the number of pieces listed, some of which may have no move.
func (ms *MoveSets) Len() int { return ms.count }

// Piece returns the point of the i-th piece and its destinations.
func (ms *MoveSets) Piece(i int) (Square, Bitboard) { return ms.origins[i&15], ms.targets[i&15] }

// Count returns the number of moves.
func (ms *MoveSets) Count() (moves int) {
	for _, targets := range ms.targets[:ms.count] {
		moves += targets.Count()
	}
	return moves
}

// Append adds the moves to a list.
func (ms *MoveSets) Append(moves []Move) []Move {
	for i, from := range ms.origins[:ms.count] {
		for targets := ms.targets[i]; targets.Any(); targets = targets.Rest() {
			moves = append(moves, NewMove(from, targets.First()))
		}
	}
	return moves
}

// Generate fills ms with the legal moves of the side to move.
func (p *Position) Generate(ms *MoveSets) { p.GenerateTo(ms, p.turn, Everywhere()) }

// GenerateTo fills ms with the moves to the wanted points that us could
// legally play if it were to move.
func (p *Position) GenerateTo(ms *MoveSets, us Color, wanted Bitboard) {
	wanted = wanted.Without(p.Side(us))
	ms.count = 0
	for set := p.Pieces(us, Chariot); set.Any(); set = set.Rest() {
		from := set.First()
		ms.add(from, p.ChariotReach(from).And(wanted))
	}
	for set := p.Pieces(us, Cannon); set.Any(); set = set.Rest() {
		from := set.First()
		ms.add(from, p.CannonReach(from).And(wanted))
	}
	for set := p.Pieces(us, Horse); set.Any(); set = set.Rest() {
		from := set.First()
		ms.add(from, p.HorseReach(from).And(wanted))
	}
	for set := p.Pieces(us, Elephant); set.Any(); set = set.Rest() {
		from := set.First()
		ms.add(from, elephantMoves[from][p.lines.eyes(from)].And(wanted))
	}
	for set := p.Pieces(us, Soldier).Or(p.Pieces(us, Advisor)); set.Any(); set = set.Rest() {
		from := set.First()
		ms.add(from, steps[p.pieces[from]%Pieces][from].And(wanted))
	}
	p.shieldGeneral(ms, us)
	ms.add(p.General(us), p.generalMoves(us, wanted))
}

// shieldGeneral removes the moves after which a sniper would attack the
// general. Each sniper limits the moves by itself, so none has to be tried.
func (p *Position) shieldGeneral(ms *MoveSets, us Color) {
	general, occupied := p.General(us), p.Occupied()
	for snipers := p.snipers(general, us.Other()); snipers.Any(); snipers = snipers.Rest() {
		sniper := snipers.First()
		path := paths[general][sniper]
		blockers := path.And(occupied)
		blockOrCapture := path.Without(occupied).Or(Bit(sniper))
		offPath := Everywhere().Without(path)

		// A cannon attacks over exactly one blocker, the others over none.
		spare := blockers.Count()
		if p.pieces[sniper].Kind() == Cannon {
			spare--
		}
		switch spare {
		case -1: // nothing may become the cannon's screen
			ms.limit(Everywhere(), offPath)
		case 0: // check, which a cannon's screen can also end by leaving
			ms.limit(Everywhere().Without(blockers), blockOrCapture)
			ms.limit(blockers, offPath)
		case 1: // a pin
			ms.limit(blockers.And(p.Side(us)), blockOrCapture)
		}
	}
}

// limit confines the pieces on some points to the allowed destinations.
func (ms *MoveSets) limit(pieces, allowed Bitboard) {
	if !pieces.Any() {
		return
	}
	for i, from := range ms.origins[:ms.count] {
		if pieces.Has(from) {
			ms.targets[i] = ms.targets[i].And(allowed)
		}
	}
}

func (p *Position) generalMoves(us Color, wanted Bitboard) (safe Bitboard) {
	from := p.General(us)
	occupied := p.Occupied().Without(Bit(from))
	for set := steps[NewPiece(us, General)][from].And(wanted); set.Any(); set = set.Rest() {
		to := set.First()
		if !p.anyConnects(p.snipers(to, us.Other()), to, occupied) {
			safe = safe.Or(Bit(to))
		}
	}
	return safe
}

// AppendChecks adds to a list those of the legal moves in ms that give check.
func (p *Position) AppendChecks(checks []Move, ms *MoveSets) []Move {
	zone := checkZones[p.General(p.turn.Other())]
	for i, from := range ms.origins[:ms.count] {
		targets := ms.targets[i]
		if !zone.Has(from) {
			targets = targets.And(zone)
		}
		for ; targets.Any(); targets = targets.Rest() {
			if m := NewMove(from, targets.First()); p.GivesCheck(m) {
				checks = append(checks, m)
			}
		}
	}
	return checks
}
