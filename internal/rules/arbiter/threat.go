package arbiter

import "github.com/chuhe-xiangqi/chuhe/internal/rules/board"

// Protected reports whether the piece that makes a legal capture can legally
// be taken in return.
func Protected(p *board.Position, capture board.Move) bool {
	defender := p.At(capture.To()).Color()
	var recaptures board.MoveSets
	captured := p.Make(capture)
	p.GenerateTo(&recaptures, defender, board.Bit(capture.To()))
	p.Unmake(capture, captured)
	return recaptures.Count() > 0
}

// threatens reports whether a legal capture is a threat under the WXF rules.
func threatens(p *board.Position, capture board.Move) bool {
	attacker, victim := p.At(capture.From()).Kind(), p.At(capture.To()).Kind()
	switch {
	case attacker == board.General || attacker == board.Soldier:
		return false
	case victim == board.Chariot && (attacker == board.Horse || attacker == board.Cannon):
		return true
	case attacker == victim && p.CanPlay(capture.Reverse()):
		return false // an offer to exchange
	default:
		return !Protected(p, capture)
	}
}

// chaseable returns the pieces of a side that can be the victim of a chase.
func chaseable(p *board.Position, side board.Color) board.Bitboard {
	homeSoldiers := p.Pieces(side, board.Soldier).And(board.Half(side))
	return p.Side(side).Without(p.Pieces(side, board.General)).Without(homeSoldiers)
}

// threats calls found for each threat by a side against one of the suspects.
func threats(p *board.Position, by board.Color, suspects board.Bitboard, found func(board.Move)) {
	var captures board.MoveSets
	p.GenerateTo(&captures, by, suspects.And(chaseable(p, by.Other())))
	for i := range captures.Len() {
		from, victims := captures.Piece(i)
		for victim := range victims.All() {
			if capture := board.NewMove(from, victim); threatens(p, capture) {
				found(capture)
			}
		}
	}
}

// chase describes what one move chased.
type chase struct {
	victims board.Bitboard
	// direct holds the victims of a piece that could not capture them before.
	direct board.Bitboard
	// attackers holds the threatening pieces, where they stand after the move.
	attackers board.Bitboard
}

// chaseBy returns which of the suspects the quiet move m, just made on p,
// chased. It leaves p as it was.
func chaseBy(p *board.Position, m board.Move, suspects board.Bitboard) (c chase) {
	mover := p.Turn().Other()
	var buffer [board.MaxMoves]board.Move
	after := buffer[:0]
	threats(p, mover, suspects, func(capture board.Move) {
		after = append(after, capture)
		c.victims = c.victims.Or(board.Bit(capture.To()))
	})
	if len(after) == 0 {
		return c
	}

	p.Unmake(m, board.NoPiece)
	threats(p, mover, c.victims, func(capture board.Move) {
		c.victims = c.victims.Without(board.Bit(capture.To()))
	})
	for _, capture := range after {
		attacker, victim := capture.From(), capture.To()
		if !c.victims.Has(victim) {
			continue
		}
		c.attackers = c.attackers.Or(board.Bit(attacker))
		if attacker == m.To() {
			attacker = m.From()
		}
		if !p.CanPlay(board.NewMove(attacker, victim)) {
			c.direct = c.direct.Or(board.Bit(victim))
		}
	}
	p.Make(m)
	return c
}
