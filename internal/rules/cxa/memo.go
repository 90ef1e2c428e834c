package cxa

import (
	"sync"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// Memo remembers the labels of one game's moves, which a repetition asks for
// again and again. The zero value is empty, and is safe for concurrent use.
type Memo struct {
	mutex    sync.Mutex
	findings map[memoKey]finding
}

type memoKey struct {
	hash uint64
	move board.Move
}

// Classify labels the quiet move m, which has just been made on p and belongs to
// a lap of so many plies. The label never depends on what the memo held before.
// The caller must not change its proof.
func (memo *Memo) Classify(p *board.Position, m board.Move, lapPlies int) Label {
	memo.mutex.Lock()
	defer memo.mutex.Unlock()
	key, bound := memoKey{p.Hash(), m}, min(moveBound, lapBound/lapPlies)
	found := memo.findings[key]
	if !found.finished && found.needs <= bound {
		if memo.findings == nil {
			memo.findings = map[memoKey]finding{}
		}
		found = classify(p, m, bound)
		memo.findings[key] = found
	}
	if found.needs > bound {
		return Label{}
	}
	return found.label
}
