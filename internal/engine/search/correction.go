package search

import "github.com/chuhe-xiangqi/chuhe/internal/rules/board"

const (
	correctionGroups = 5
	correctionBits   = 12
)

// corrections returns the tallies for the soldiers, for the palaces, for each
// side's chariots, horses and cannons, and for the last two moves.
func (w *worker) corrections() [correctionGroups]*tally {
	p := &w.position
	soldiers := p.Pieces(board.Red, board.Soldier).Or(p.Pieces(board.Black, board.Soldier))
	red, black := officers(p, board.Red), officers(p, board.Black)
	defenders := p.Occupied().Without(soldiers).Without(red).Without(black)
	lastMoves := uint64(w.history.Last().Move)<<16 | uint64(w.history[max(len(w.history)-2, 0)].Move)
	tables := &w.histories.corrections[p.Turn()]
	const shift = 64 - correctionBits
	return [correctionGroups]*tally{
		&tables[0][soldiers.Digest()>>shift],
		&tables[1][defenders.Digest()>>shift],
		&tables[2][red.Digest()>>shift],
		&tables[3][black.Digest()>>shift],
		&tables[4][lastMoves*scramble>>shift],
	}
}

func (w *worker) correction() int {
	tallies := w.corrections()
	sum := int(*tallies[0]) + int(*tallies[1]) + int(*tallies[2]) + int(*tallies[3]) + int(*tallies[4])
	return sum * tuned.CorrectionWeight / historyLimit
}

func (w *worker) learnCorrection(depth, surprise int) {
	const largest = historyLimit / 4
	bonus := min(max(2*surprise*depth, -largest), largest)
	for _, t := range w.corrections() {
		t.add(bonus)
	}
}
