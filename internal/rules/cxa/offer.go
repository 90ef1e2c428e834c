package cxa

import "github.com/chuhe-xiangqi/chuhe/internal/rules/board"

// barOffers keeps each piece that is offered in exchange from taking the piece
// that it is offered to. An offer is not an attack, since the other may accept.
func (s *scene) barOffers() {
	var buffer moveBuffer
	var offers []board.Move
	for _, capture := range s.appendCaptures(buffer[:0]) {
		if s.isOffer(capture) {
			offers = append(offers, capture)
		}
	}
	// No offer may depend on the order in which they were found.
	for _, offer := range offers {
		s.bars[offer.From()] = s.bars[offer.From()].Or(board.Bit(offer.To()))
		s.hasBars = true
	}
}

// isOffer reports whether the victim of a capture is the capturer's like, and
// could take it first without being mated or losing material.
func (s *scene) isOffer(capture board.Move) bool {
	p, accept := &s.position, capture.Reverse()
	if p.At(capture.From()).Kind() != p.At(capture.To()).Kind() {
		return false
	}
	p.Pass()
	defer p.Pass()
	if !s.isLegal(accept) || !s.isSafe(accept) {
		return false
	}
	revenge := fight{
		scale:          strict,
		goal:           strict.value(p, capture.From(), s.attacker) + 1,
		ignored:        s.allHanging(s.defender()).Or(s.allHanging(s.attacker)),
		attackerChecks: quietChecks,
	}
	u := s.make(accept)
	defer s.unmake(u)
	_, won := s.attack(&revenge, standing{touched: touchedBy(accept)})
	return !won
}
