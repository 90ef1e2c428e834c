package search

import (
	"github.com/chuhe-xiangqi/chuhe/internal/rules/arbiter"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/cxa"
)

// judge returns the score of a node at which the rules end the game, or a table
// knows its end. A position that repeats inside the tree is judged at once,
// since whoever chose to repeat it would choose so again.
func (w *worker) judge(ply int) (score int, over bool) {
	p, h := &w.position, w.history
	last, now := h.Last(), len(h)-1
	if last.Captured != board.NoPiece {
		if arbiter.Dead(p) {
			return 0, true
		}
		return w.probeTables(ply)
	}
	if since := h.Previous(now); since >= 0 {
		if ruling, over := w.judgeRepetition(since, since > now-ply); over {
			switch {
			case ruling.Offence == arbiter.Harmless:
				return w.drawScore(), true
			case ruling.Offender == p.Turn():
				return -ruleWin + ply, true
			default:
				return ruleWin - ply, true
			}
		}
	}
	if int(last.Counted) < w.MoveLimit {
		return 0, false
	}
	var moves board.MoveSets
	if p.Generate(&moves); moves.Count() == 0 {
		return -Mate + ply, true
	}
	return 0, true
}

func (w *worker) judgeRepetition(since int, insideTree bool) (ruling arbiter.Ruling, over bool) {
	p, h := &w.position, w.history
	if ruling, over = w.Rules.Completed(h, p, w.exactMemo()); over {
		return ruling, true
	}
	if ruling = w.Rules.Forbidden(h, p); ruling.Offence != arbiter.Harmless {
		return ruling, true
	}
	if !insideTree {
		return arbiter.Ruling{}, false
	}
	return w.Rules.Forecast(h, p, since), true
}

// exactMemo returns the memo with which to judge exactly, if the line has only
// gone through the game's own positions since its first move. Few lines do, and
// they are the ones that could soon end the game. For the others it returns nil.
func (w *worker) exactMemo() *cxa.Memo {
	for i := len(w.history) - 2; i > len(w.History); i-- {
		if w.history.Previous(i) < 0 {
			return nil
		}
	}
	return &w.memo
}

// closeRepetition returns the move that goes back as the opponent just did,
// with its score, if that ends the game. Otherwise it returns NoMove.
func (w *worker) closeRepetition(ply int) (board.Move, int) {
	h, now := w.history, len(w.history)-1
	if h[now].Reversible < 3 || h[now].Move != h[now-2].Move.Reverse() {
		return board.NoMove, 0
	}
	m := h[now-1].Move.Reverse()
	if !w.position.IsLegal(m) {
		return board.NoMove, 0
	}
	w.history.Make(&w.position, m, w.position.GivesCheck(m))
	score, over := w.judge(ply + 1)
	w.history.Unmake(&w.position)
	if !over {
		return board.NoMove, 0
	}
	return m, -score
}

// drawScore wavers, so that the search does not settle on the first repetition it finds.
func (w *worker) drawScore() int { return int(w.nodes&2) - 1 }

// scramble, as a factor, spreads a number over the high bits.
const scramble = 0x9e3779b97f4a7c15

func (t *Task) salt() uint64 {
	salt := t.Flaws.Seed
	for _, part := range [...]int{int(t.Rules), t.MoveLimit, t.Flaws.Blindness, t.Flaws.Noise} {
		salt = (salt ^ salt>>29 + uint64(part)) * scramble
	}
	if t.Tables != nil {
		return ^salt
	}
	return salt
}
