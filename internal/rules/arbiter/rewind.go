package arbiter

import "github.com/chuhe-xiangqi/chuhe/internal/rules/board"

// rewinder walks back through a game while it keeps track of each piece's
// identity, which is the point on which the piece stands at the end.
type rewinder struct {
	position board.Position
	history  History
	// index is the step that produced position.
	index    int
	identity [board.Squares]board.Square
}

var unmoved = func() (identity [board.Squares]board.Square) {
	for s := range identity {
		identity[s] = board.Square(s)
	}
	return identity
}()

func (r *rewinder) start(p *board.Position, h History) {
	r.position, r.history, r.index, r.identity = *p, h, len(h)-1, unmoved
}

func (r *rewinder) step() *Step { return &r.history[r.index] }

// back takes back a quiet move. It returns where the followed pieces stood before.
func (r *rewinder) back(followed board.Bitboard) board.Bitboard {
	m := r.step().Move
	r.position.Unmake(m, board.NoPiece)
	r.identity[m.From()] = r.identity[m.To()]
	r.index--
	if followed.Has(m.To()) {
		return followed.Xor(board.Bit(m.To())).Or(board.Bit(m.From()))
	}
	return followed
}

// identify returns where the pieces on some points stand at the end.
func (r *rewinder) identify(pieces board.Bitboard) (final board.Bitboard) {
	for s := range pieces.All() {
		final = final.Or(board.Bit(r.identity[s]))
	}
	return final
}
