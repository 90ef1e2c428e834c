package board

// Reach returns where the piece on from could go if it ignored its general's
// safety and could capture its own side.
func (p *Position) Reach(from Square) Bitboard {
	piece := p.pieces[from]
	switch piece.Kind() {
	case Chariot:
		return p.ChariotReach(from)
	case Cannon:
		return p.CannonReach(from)
	case Horse:
		return p.HorseReach(from)
	case Elephant:
		return elephantMoves[from][p.lines.eyes(from)]
	default:
		return steps[piece][from]
	}
}

// ChariotReach is Reach for a chariot.
func (p *Position) ChariotReach(from Square) Bitboard { return p.lines.slide(&chariotRays, from) }

// CannonReach is Reach for a cannon.
func (p *Position) CannonReach(from Square) Bitboard { return p.lines.slide(&cannonRays, from) }

// HorseReach is Reach for a horse.
func (p *Position) HorseReach(from Square) Bitboard { return horseMoves[from][p.lines.legs(from)] }

// CannonFire returns the points at which a cannon on from could capture, were
// an enemy there: those behind its screens, up to the next piece.
func (p *Position) CannonFire(from Square) Bitboard { return p.lines.slide(&fireRays, from) }

// HorseOrigins returns the points from which a horse would attack target.
func (p *Position) HorseOrigins(target Square) Bitboard {
	return horseOrigins[target][p.lines.eyes(target)]
}

// LesserReach returns where c's soldiers, advisors and elephants reach.
func (p *Position) LesserReach(c Color) (reach Bitboard) {
	for set := p.Pieces(c, Soldier).Or(p.Pieces(c, Advisor)); set.Any(); set = set.Rest() {
		from := set.First()
		reach = reach.Or(steps[p.pieces[from]%Pieces][from])
	}
	for set := p.Pieces(c, Elephant); set.Any(); set = set.Rest() {
		from := set.First()
		reach = reach.Or(elephantMoves[from][p.lines.eyes(from)])
	}
	return reach
}

// Aiming returns c's pieces of one kind that would attack target if the right
// points between were taken or clear.
func (p *Position) Aiming(target Square, c Color, k Kind) Bitboard {
	piece := NewPiece(c, k)
	return aims[target][piece].And(p.sets[piece])
}

// AllAiming is Aiming for every kind at once.
func (p *Position) AllAiming(target Square, c Color) Bitboard {
	first := NewPiece(c, 0)
	aim, sets := (*[Kinds]Bitboard)(aims[target][first:]), (*[Kinds]Bitboard)(p.sets[first:])
	return aim[General].And(sets[General]).
		Or(aim[Advisor].And(sets[Advisor])).
		Or(aim[Elephant].And(sets[Elephant])).
		Or(aim[Horse].And(sets[Horse])).
		Or(aim[Chariot].And(sets[Chariot].Or(sets[Cannon]))).
		Or(aim[Soldier].And(sets[Soldier]))
}

// Connects reports whether a piece of kind k that aims at target from a point
// really attacks it when the points in occupied are taken.
func Connects(k Kind, from, target Square, occupied Bitboard) bool {
	blockers := paths[target][from].And(occupied)
	if k == Cannon {
		return blockers.Count() == 1
	}
	return !blockers.Any()
}

// snipers returns by's pieces that aim at an enemy general on target. The
// general is one: it attacks its counterpart along an open file.
func (p *Position) snipers(target Square, by Color) Bitboard {
	aim := &aims[target]
	chariot, horse, soldier := NewPiece(by, Chariot), NewPiece(by, Horse), NewPiece(by, Soldier)
	sliders := p.sets[chariot].Or(p.Pieces(by, Cannon)).Or(p.Pieces(by, General))
	return aim[chariot].And(sliders).
		Or(aim[horse].And(p.sets[horse])).
		Or(aim[soldier].And(p.sets[soldier]))
}

// anyConnects reports whether one of the snipers attacks target.
func (p *Position) anyConnects(snipers Bitboard, target Square, occupied Bitboard) bool {
	for ; snipers.Any(); snipers = snipers.Rest() {
		from := snipers.First()
		if Connects(p.pieces[from].Kind(), from, target, occupied) {
			return true
		}
	}
	return false
}

// Checkers returns the pieces that attack c's general.
func (p *Position) Checkers(c Color) (checkers Bitboard) {
	general, occupied := p.General(c), p.Occupied()
	for from := range p.snipers(general, c.Other()).All() {
		if Connects(p.pieces[from].Kind(), from, general, occupied) {
			checkers = checkers.Or(Bit(from))
		}
	}
	return checkers
}

// InCheck reports whether the side to move is in check.
func (p *Position) InCheck() bool {
	general := p.General(p.turn)
	return p.anyConnects(p.snipers(general, p.turn.Other()), general, p.Occupied())
}

// GivesCheck reports whether a legal move would check the enemy general.
func (p *Position) GivesCheck(m Move) bool {
	from, to := m.From(), m.To()
	general := p.General(p.turn.Other())
	if !checkZones[general].And(Bit(from).Or(Bit(to))).Any() {
		return false
	}
	piece := p.pieces[from]
	occupied := p.Occupied().Without(Bit(from)).Or(Bit(to))
	if aims[general][piece%Pieces].Has(to) && Connects(piece.Kind(), to, general, occupied) {
		return true
	}
	return p.anyConnects(p.snipers(general, p.turn).Without(Bit(from)), general, occupied)
}

// IsLegal reports whether the side to move may play m, whose points must be
// on the board.
func (p *Position) IsLegal(m Move) bool {
	return p.Side(p.turn).Has(m.From()) && p.CanPlay(m)
}

// CanPlay reports whether the piece on m's origin could legally play m if its
// side were to move.
func (p *Position) CanPlay(m Move) bool {
	from, to := m.From(), m.To()
	us := p.pieces[from].Color()
	if !p.Reach(from).Without(p.Side(us)).Has(to) {
		return false
	}
	general := p.General(us)
	if general == from {
		general = to
	}
	occupied := p.Occupied().Without(Bit(from)).Or(Bit(to))
	return !p.anyConnects(p.snipers(general, us.Other()).Without(Bit(to)), general, occupied)
}
