package movetext

import (
	"cmp"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/text/spelling"
)

// A round is one move number and the moves after it, as a range of a sequence.
type round struct {
	number   int32
	from, to int
}

// noteColumns notices a move number that skips ahead within a line, as it does
// where a list is printed in columns.
func (g *game) noteColumns(at place) {
	places := g.main.places
	if len(places) > 0 && places[len(places)-1].line == at.line && g.lastNumber > 0 && int(at.number) > g.lastNumber+1 {
		g.inColumns = true
	}
}

// readDownColumns puts moves that were read across the page in the order of
// their numbers. It changes nothing unless each number is there exactly once.
func (s *sequence) readDownColumns() {
	var rounds []round
	for i, at := range s.places {
		if last := len(rounds) - 1; last < 0 || at.number != 0 && at.number != rounds[last].number {
			rounds = append(rounds, round{number: at.number, from: i})
		}
		rounds[len(rounds)-1].to = i + 1
	}
	slices.SortFunc(rounds, func(a, b round) int { return cmp.Compare(a.number, b.number) })
	for i, r := range rounds {
		if r.number != rounds[0].number+int32(i) {
			return
		}
	}

	tokens, places := make([]spelling.Token, 0, len(s.tokens)), make([]place, 0, len(s.places))
	newIndex := make([]int, len(s.tokens))
	for _, r := range rounds {
		for i := r.from; i < r.to; i++ {
			newIndex[i] = len(tokens)
			tokens, places = append(tokens, s.tokens[i]), append(places, s.places[i])
		}
	}
	for i := range s.strays {
		if found := &s.strays[i]; found.afterNumber && found.index < len(newIndex) {
			found.index = newIndex[found.index]
		} else if found.index > 0 {
			found.index = newIndex[found.index-1] + 1
		}
	}
	slices.SortStableFunc(s.strays, func(a, b stray) int { return cmp.Compare(a.index, b.index) })
	s.tokens, s.places = tokens, places
}
