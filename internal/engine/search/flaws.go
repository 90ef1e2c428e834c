package search

import "github.com/chuhe-xiangqi/chuhe/internal/rules/board"

// Flaws makes a search err as people do: it overlooks some moves when it looks
// ahead, and misjudges positions. It still plays the best move that it sees.
type Flaws struct {
	// Blindness is the percentage of moves overlooked below the root. Moves
	// that people miss more often are overlooked more often.
	Blindness int
	// Noise is the greatest error added to an evaluation, in centipawns.
	Noise int
	// Seed decides which moves and positions are affected.
	Seed uint64
}

// roll returns a number below n that depends only on the seed and a subject.
func (f *Flaws) roll(subject uint64, n int) int {
	x := (subject ^ f.Seed) * scramble
	x = (x ^ x>>32) * 0xbf58476d1ce4e5b9
	return int((x >> 32) * uint64(n) >> 32)
}

func (f *Flaws) misjudgement(hash uint64) int {
	return f.roll(hash, f.Noise+1) - f.roll(^hash, f.Noise+1)
}

// overlooks reports whether a move goes unseen, in whichever line it arises.
func (f *Flaws) overlooks(p *board.Position, m board.Move) bool {
	from, to := m.From(), m.To()
	piece, chance := p.At(from), f.Blindness
	if piece.Kind() == board.Cannon || piece.Kind() == board.Horse {
		chance += f.Blindness / 4
	}
	if to.Relative(p.Turn()).Rank() < from.Relative(p.Turn()).Rank() {
		chance += f.Blindness / 4
	}
	if board.Path(from, to).Count() == 0 {
		chance -= f.Blindness / 3
	}
	return f.roll(board.Key(piece, from)+uint64(to), 100) < chance
}
