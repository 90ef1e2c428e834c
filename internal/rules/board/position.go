package board

// Position is the board and the side to move. The zero value is an empty
// board with Red to move. Moves can be generated once each side has its
// general and at most sixteen pieces.
type Position struct {
	// sets is indexed by Piece. A colour's slot for kind zero holds all its pieces.
	sets     [Pieces]Bitboard
	lines    occupancy
	hash     uint64
	pieces   [Squares]Piece
	generals [2]Square
	turn     Color
}

// Put places a piece on an empty point.
func (p *Position) Put(piece Piece, s Square) {
	p.toggle(piece, s)
	p.lines.toggle(s)
	p.pieces[s] = piece
	if piece.Kind() == General {
		p.generals[piece.Color()] = s
	}
}

// At returns the piece on s.
func (p *Position) At(s Square) Piece { return p.pieces[s] }

// Turn returns the side to move.
func (p *Position) Turn() Color { return p.turn & 1 }

// Hash identifies the board and the side to move.
func (p *Position) Hash() uint64 { return p.hash }

// General returns the point on which c's general stands.
func (p *Position) General(c Color) Square { return p.generals[c&1] }

// Side returns all of c's pieces.
func (p *Position) Side(c Color) Bitboard { return p.sets[NewPiece(c, 0)] }

// Pieces returns c's pieces of one kind.
func (p *Position) Pieces(c Color, k Kind) Bitboard { return p.sets[NewPiece(c, k)] }

// Occupied returns the points that hold a piece.
func (p *Position) Occupied() Bitboard { return p.Side(Red).Or(p.Side(Black)) }

// Pass hands the move to the other side. Passing again takes it back.
func (p *Position) Pass() {
	p.turn ^= 1
	p.hash ^= blackKey
}

// Make plays a move unchecked and returns what it captured.
func (p *Position) Make(m Move) (captured Piece) {
	from, to := m.From(), m.To()
	captured = p.pieces[to]
	p.relocate(from, to)
	p.pieces[from] = NoPiece
	p.lines.toggle(from)
	p.toggleTarget(captured, to)
	return captured
}

// Unmake takes back the last move made.
func (p *Position) Unmake(m Move, captured Piece) {
	from, to := m.From(), m.To()
	p.relocate(to, from)
	p.pieces[to] = captured
	p.lines.toggle(from)
	p.toggleTarget(captured, to)
}

// HashAfter returns the hash of the position that m would produce.
func (p *Position) HashAfter(m Move) uint64 {
	from, to := m.From(), m.To()
	piece := p.pieces[from]
	return p.hash ^ blackKey ^ Key(piece, from) ^ Key(piece, to) ^ Key(p.pieces[to], to)
}

// relocate moves a piece in everything but the line occupancy and its old point.
func (p *Position) relocate(from, to Square) {
	piece := p.pieces[from] % Pieces
	both := Bit(from).Or(Bit(to))
	p.sets[piece] = p.sets[piece].Xor(both)
	p.sets[piece&^kindMask] = p.sets[piece&^kindMask].Xor(both)
	p.hash ^= Key(piece, from) ^ Key(piece, to)
	p.pieces[to] = piece
	if piece.Kind() == General {
		p.generals[piece.Color()] = to
	}
	p.Pass()
}

// toggleTarget fills or clears a move's destination: either a captured piece
// comes or goes, or the point itself becomes taken or free.
func (p *Position) toggleTarget(captured Piece, s Square) {
	if captured == NoPiece {
		p.lines.toggle(s)
	} else {
		p.toggle(captured, s)
	}
}

func (p *Position) toggle(piece Piece, s Square) {
	piece %= Pieces
	p.sets[piece] = p.sets[piece].Xor(Bit(s))
	p.sets[piece&^kindMask] = p.sets[piece&^kindMask].Xor(Bit(s))
	p.hash ^= Key(piece, s)
}
