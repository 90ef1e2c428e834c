package board

// Perft counts the legal move sequences of a depth, with no cache.
func (p *Position) Perft(depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	var moves MoveSets
	p.Generate(&moves)
	if depth == 1 {
		return uint64(moves.Count())
	}
	var replies MoveSets
	var nodes uint64
	for i := range moves.Len() {
		from, targets := moves.Piece(i)
		for ; targets.Any(); targets = targets.Rest() {
			move := NewMove(from, targets.First())
			captured := p.Make(move)
			if depth == 2 {
				p.Generate(&replies)
				nodes += uint64(replies.Count())
			} else {
				nodes += p.Perft(depth - 1)
			}
			p.Unmake(move, captured)
		}
	}
	return nodes
}
