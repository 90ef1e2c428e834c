package ecco

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A node is one line of the catalogue.
type node struct {
	code       Code   // empty if it only holds what its children share
	red, black []step // what each side plays after the parent's moves
	children   []*node
}

// classify returns the code of the last line at or beneath n that fits the moves
// which n's ancestors have left, or "".
func (n *node) classify(red, black []xiangqi.Move) Code {
	red, ok := follow(n.red, red)
	if !ok {
		return ""
	}
	if black, ok = follow(n.black, black); !ok {
		return ""
	}
	for i := len(n.children) - 1; i >= 0; i-- {
		if code := n.children[i].classify(red, black); code != "" {
			return code
		}
	}
	return n.code
}

// A choice is met by any one of its moves, or by every move if it has none.
type choice []xiangqi.Move

func (c choice) accepts(move xiangqi.Move) bool { return len(c) == 0 || slices.Contains(c, move) }

// A step asks one side for some moves, in any order.
type step struct {
	wanted []choice
	amid   []xiangqi.Move // may be played until all that is wanted has been
	peeks  bool           // the moves are left for the next step
}

// follow returns the moves that remain after the steps, if they fit.
func follow(steps []step, moves []xiangqi.Move) (rest []xiangqi.Move, ok bool) {
	for i := range steps {
		length := steps[i].length(moves)
		if length == 0 {
			return nil, false
		}
		if !steps[i].peeks {
			moves = moves[length:]
		}
	}
	return moves, true
}

// length returns how many of the moves the step takes, or 0 if they do not fit it.
func (s *step) length(moves []xiangqi.Move) int {
	missing := uint(1)<<len(s.wanted) - 1 // a bit for each choice
	for i, move := range moves {
		met := slices.IndexFunc(s.wanted, func(c choice) bool { return c.accepts(move) })
		switch {
		case met >= 0:
			missing &^= 1 << met
		case !slices.Contains(s.amid, move):
			return 0
		}
		if missing == 0 {
			return i + 1
		}
	}
	return 0
}
