package movetext

import (
	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// checkCounting compares the move numbers with the moves. Chinese and WXF
// moves read the same for both sides, so after a lost move the rest can stay
// legal and be wrong; the numbers show whether stray text was such a move.
// It returns how many moves can be trusted, and the stray that ends them.
func (g *game) checkCounting(s *sequence, turn xiangqi.Color) (usable int, garbled *stray) {
	counting := s.count(2, int(turn))
	if counting.wrong >= 0 {
		// Other habits: Black's first move starts a pair; every ply has a number.
		if pairs := s.count(2, 0); pairs.wrong < 0 {
			counting = pairs
		} else if plies := s.count(1, 0); len(s.strays) == 0 && plies.right == len(s.places)-1 && plies.right >= 2 {
			counting = plies
		}
	}

	for i := range s.strays {
		found := &s.strays[i]
		confirmedBy := found.index
		if found.afterNumber {
			confirmedBy++
		}
		switch {
		case confirmedBy <= counting.right:
		case found.doubt == garbledMove, found.index <= counting.wrong:
			return found.index, found
		case found.doubt == unclear:
			g.Warnf(found.line, fault.KeptAsComment, "%q is not a move, and is kept as a comment", draft.Excerpt(found.text))
		}
	}
	if counting.wrong >= 0 {
		at := s.places[counting.wrong]
		g.Warnf(int(at.line), fault.MoveNumber, "the move number %d does not fit: a move before it may be missing or doubled", at.number)
	}
	if s == &g.main && !g.HasFEN && len(s.places) > 0 && s.places[0].number > 1 {
		g.Warnf(int(s.places[0].line), fault.LateStart, "the moves start at number %d, but no position is given", s.places[0].number)
	}
	return len(s.tokens), nil
}

// A counting gives the last move whose number fits, and the first whose number
// does not. Either is -1 if there is none.
type counting struct {
	right, wrong int
}

// count checks the numbers on the supposition that each covers so many plies,
// of which some were played before the sequence.
func (s *sequence) count(plies, played int) counting {
	result := counting{-1, -1}
	base, previous := 0, 0
	for i, at := range s.places {
		if at.number == 0 {
			continue
		}
		number, ply := int(at.number), i+played
		if previous == 0 {
			base = number - ply/plies
		}
		startsLate := i > 0 && number != previous && !at.ellipsis && ply%plies != 0
		if number != base+ply/plies || startsLate {
			result.wrong = i
			break
		}
		result.right, previous = i, number
	}
	return result
}
