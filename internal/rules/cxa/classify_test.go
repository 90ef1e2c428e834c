package cxa

import (
	"reflect"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// The rules themselves are tested through package xiangqi, with diagrams.

// loneChariot returns the position after a chariot has moved to threaten mate.
func loneChariot() (p board.Position, m board.Move) {
	m = board.NewMove(board.NewSquare(8, 3), board.NewSquare(8, 4))
	p.Put(board.NewPiece(board.Red, board.General), board.NewSquare(4, 1))
	p.Put(board.NewPiece(board.Black, board.General), board.NewSquare(3, 9))
	p.Put(board.NewPiece(board.Red, board.Chariot), m.From())
	p.Make(m)
	return p, m
}

func TestAMovePastTheBoundIsIdle(t *testing.T) {
	p, m := loneChariot()
	whole, idle := classify(&p, m, moveBound).label, 0
	for bound := range 100 {
		switch label := classify(&p, m, bound).label; {
		case reflect.DeepEqual(label, Label{}) && idle == bound:
			idle++
		case !reflect.DeepEqual(label, whole):
			t.Errorf("within %d moves the label is %+v, want %+v", bound, label, whole)
		}
	}
	if whole.Class != MateThreat || idle == 0 || idle == 100 {
		t.Errorf("%+v takes %d moves", whole, idle)
	}
}

func TestALongLapSharesItsBoundWhateverWasAskedBefore(t *testing.T) {
	p, m := loneChariot()
	longest := lapBound / classify(&p, m, moveBound).needs
	for _, laps := range [][]int{{4, longest + 1, longest}, {longest + 1, longest, 4, longest + 1}} {
		var memo Memo
		for _, plies := range laps {
			if class := memo.Classify(&p, m, plies).Class; (class == Idle) != (plies > longest) {
				t.Errorf("of %v, a lap of %d plies gives the class %d", laps, plies, class)
			}
		}
	}
}

func TestAShortMateIsSeenWithoutAllocating(t *testing.T) {
	p, m := loneChariot()
	seen := false
	if count := testing.AllocsPerRun(5, func() { seen = ThreatensShortMate(&p, m) }); count > 0 || !seen {
		t.Errorf("seen is %v after %v allocations", seen, count)
	}
}
