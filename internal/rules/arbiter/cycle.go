package arbiter

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/cxa"
)

// LabelledMove is one move of a repetition. The WXF's checks and chases take
// the labels of the Chinese rules, which have the same ones and one more.
type LabelledMove struct {
	cxa.Label
	Move board.Move
	// Chased is the piece on the label's Victim, if the move is a chase.
	Chased board.Piece
}

// Cycle labels the moves that a ruling of [RuleSet.Completed] or
// [RuleSet.Warning] has judged, in the order of play.
func (s RuleSet) Cycle(h History, p *board.Position, ruling Ruling, memo *cxa.Memo) (cycle []LabelledMove) {
	lapPlies := h.longerLap(ruling.Since)
	var r rewinder
	for r.start(p, h); r.index > ruling.Since; r.back(board.Bitboard{}) {
		label := behaviours[s].label(&r, lapPlies, memo)
		cycle = append(cycle, LabelledMove{label, r.step().Move, r.position.At(label.Victim)})
	}
	slices.Reverse(cycle)
	return cycle
}

// worldLabel classifies the move that produced the rewinder's position under the WXF rules.
func worldLabel(r *rewinder, _ int, _ *cxa.Memo) cxa.Label {
	p, m := &r.position, r.step().Move
	if p.InCheck() {
		return cxa.LabelCheck(p)
	}
	var label cxa.Label
	threats(p, p.Turn().Other(), chaseBy(p, m, board.Everywhere()).victims, func(capture board.Move) {
		if label.Class == cxa.Idle {
			label = cxa.Label{Class: cxa.Chase, Proof: []board.Move{capture}, Victim: capture.To()}
		}
	})
	return label
}

// attackers returns where the pieces that make the offender's threats stand in
// the current position p.
func (h History) attackers(p *board.Position, ruling Ruling, memo *cxa.Memo) (found board.Bitboard) {
	lapPlies := h.longerLap(ruling.Since)
	var r rewinder
	for r.start(p, h); r.index > ruling.Since; r.back(board.Bitboard{}) {
		if r.position.Turn() != ruling.Offender {
			found = found.Or(r.identify(chineseLabel(&r, lapPlies, memo).Attackers))
		}
	}
	return found
}
