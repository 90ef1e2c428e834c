package cxa

import (
	"sync"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// Memo remembers the labels of one game's moves, which a repetition asks for
// again and again. The zero value is empty, and is safe for concurrent use.
type Memo struct {
	mutex  sync.Mutex
	labels map[memoKey]Label
}

type memoKey struct {
	hash uint64
	move board.Move
}

// Classify is like the function of that name. The caller must not change the proof.
func (memo *Memo) Classify(p *board.Position, m board.Move) Label {
	memo.mutex.Lock()
	defer memo.mutex.Unlock()
	key := memoKey{p.Hash(), m}
	label, known := memo.labels[key]
	if !known {
		if memo.labels == nil {
			memo.labels = map[memoKey]Label{}
		}
		label = Classify(p, m)
		memo.labels[key] = label
	}
	return label
}
