package arbiter

import (
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// shuffle is a game in which two generals step forwards and back. A history
// takes its caller's word for a check, so any of those steps can stand for one.
type shuffle struct {
	position board.Position
	history  History
	next     [2]board.Move
}

func newShuffle(rules string) *shuffle {
	s := new(shuffle)
	s.next[board.Red] = board.NewMove(board.NewSquare(3, 0), board.NewSquare(3, 1))
	s.next[board.Black] = board.NewMove(board.NewSquare(4, 9), board.NewSquare(4, 8))
	for side, move := range s.next {
		s.position.Put(board.NewPiece(board.Color(side), board.General), move.From())
	}
	s.history = History{RuleSetNamed(rules).Begin(&s.position, 0)}
	return s
}

// play makes some moves by each side, and returns how many of the plies counted.
func (s *shuffle) play(rounds int, checker board.Color) int {
	before := s.history.Last().Counted
	for range 2 * rounds {
		side := s.position.Turn()
		s.history.Make(&s.position, s.next[side], side == checker)
		s.next[side] = s.next[side].Reverse()
	}
	return int(s.history.Last().Counted - before)
}

func TestEachSideHasItsOwnTenCountedChecks(t *testing.T) {
	s := newShuffle("wxf")
	for _, checker := range []board.Color{board.Red, board.Black} {
		if counted := s.play(10, checker); counted != 20 {
			t.Errorf("ten checks by side %d and their replies count as %d plies", checker, counted)
		}
	}
	if counted := s.play(1, board.Red); counted != 0 {
		t.Errorf("an eleventh check and its reply count as %d plies", counted)
	}
}

func TestANullMoveRemembersTheChecks(t *testing.T) {
	s := newShuffle("wxf")
	s.play(10, board.Red)
	s.history.Pass(&s.position)
	s.history.Pass(&s.position)
	if counted := s.play(1, board.Red); counted != 0 {
		t.Errorf("an eleventh check and its reply count as %d plies", counted)
	}
}

func TestChineseLimitLeavesOutChecksOnlyForTheSideThatGaveThem(t *testing.T) {
	s := newShuffle("cxa")
	if counted := s.play(13, board.Red); counted != 26 {
		t.Errorf("Black may claim %d plies of Red's thirteen checks", counted)
	}
	if counted := s.play(12, board.Black); counted != 20 {
		t.Errorf("Black may claim %d plies of its own twelve checks", counted)
	}
	if counted := s.play(4, board.Black); counted != 6 {
		t.Errorf("%d more plies count once Red, with three checks too many, has the higher count", counted)
	}
}
