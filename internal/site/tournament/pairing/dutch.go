package pairing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/matching"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// ErrNoPairing says that every pairing of a round would break an absolute criterion.
var ErrNoPairing = errors.New("no legal pairing is left")

// Dutch pairs a round of a Swiss, counted from 1, by the FIDE Dutch system in its
// edition of February 2026. It pairs the players who have no entry for that round.
// An earlier game without a result counts as played, and as scoring nothing.
func Dutch(ctx context.Context, t *crosstable.Table, round int) (Round, error) {
	return pairSwiss(ctx, t, round, false)
}

// Nearest is like Dutch, but pairs everybody even when that breaks the absolute
// criteria, and says what it broke. It gives up the limits on colours first, then
// allows a second bye, and only then a rematch or a pair that was to be avoided.
func Nearest(ctx context.Context, t *crosstable.Table, round int) (Round, []Breach, error) {
	paired, err := pairSwiss(ctx, t, round, true)
	if err != nil {
		return Round{}, nil, err
	}
	return paired, Check(t, round, paired), nil
}

// swiss is a round that is being paired.
type swiss struct {
	lenient  bool      // the absolute criteria are only minimised
	unpaired []*player // by rank
	pairs    [][2]*player

	byeScore float64 // of whoever will get the bye, once byeKnown
	byeKnown bool
}

func pairSwiss(ctx context.Context, t *crosstable.Table, round int, lenient bool) (Round, error) {
	if round < 1 {
		return Round{}, fmt.Errorf("there is no round %d", round)
	}
	s := &swiss{lenient: lenient, unpaired: newHistory(t, round).present}
	for _, score := range scoresOf(s.unpaired) {
		candidates, ok := s.completions()
		if !ok {
			return Round{}, ErrNoPairing
		}
		b := newBracket(ctx, s.unpaired, score, candidates)
		b.narrow(s.byeKnown && s.byeScore >= score)
		if err := ctx.Err(); err != nil {
			return Round{}, err
		}
		s.take(b)
	}
	return s.round(), nil
}

// scoresOf returns the different scores of ranked players, highest first.
func scoresOf(players []*player) []float64 {
	scores := make([]float64, len(players))
	for i, p := range players {
		scores[i] = p.score
	}
	return slices.Compact(scores)
}

// completions returns the ways to pair everybody who is left under C1 to C5. A
// vertex is a place in s.unpaired, and the one after the last is the bye.
func (s *swiss) completions() (*matching.Candidates, bool) {
	players, bye := s.unpaired, len(s.unpaired)
	odd := bye%2 == 1
	candidates, ok := matching.Perfect(bye+bye%2, func(u, v int) bool {
		p := players[u]
		if v == bye {
			return (s.lenient || !p.hadBye) && (!s.byeKnown || p.score == s.byeScore)
		}
		return s.lenient || objections(p, players[v]) == 0 && !coloursClash(p, players[v])
	})
	if !ok {
		return nil, false
	}

	if s.lenient {
		candidates.Minimise(bye, func(u, v int) int {
			if v == bye {
				return 0
			}
			return objections(players[u], players[v])
		})
		candidates.Minimise(bye, func(u, v int) int { return count(v == bye && players[u].hadBye) })
		candidates.Minimise(bye, func(u, v int) int { return count(v != bye && coloursClash(players[u], players[v])) })
	}
	if odd && !s.byeKnown {
		scores := scoresOf(players)
		candidates.MinimiseAt(bye, func(u int) int { return len(scores) - slices.Index(scores, players[u].score) })
		s.byeScore, s.byeKnown = players[candidates.Mate(bye)].score, true
	}
	return candidates, true
}

// objections counts the reasons why two players must not meet (C1).
func objections(a, b *player) int {
	return int(a.met[b.number]) + count(a.avoided[b.number])
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// take keeps the pairs within a bracket. The rest of its matching only showed that
// the round can be completed.
func (s *swiss) take(b *bracket) {
	var left []*player
	for u, p := range b.players {
		switch v := b.candidates.Mate(u); {
		case max(u, v) >= b.end:
			left = append(left, p)
		case u < v:
			s.pairs = append(s.pairs, [2]*player{p, b.players[v]})
		}
	}
	s.unpaired = left
}

// round orders the boards and gives out the colours.
func (s *swiss) round() Round {
	slices.SortFunc(s.pairs, func(a, b [2]*player) int {
		return cmp.Or(
			cmp.Compare(b[0].score, a[0].score),
			cmp.Compare(b[1].score, a[1].score),
			cmp.Compare(a[0].number, b[0].number),
		)
	})
	var round Round
	for _, pair := range s.pairs {
		board := Pair{Red: pair[0].number, Black: pair[1].number}
		if sideOfHigher(pair[0], pair[1]) == xiangqi.Black {
			board = board.reversed()
		}
		round.Boards = append(round.Boards, board)
	}
	if len(s.unpaired) > 0 {
		round.Bye = s.unpaired[0].number
	}
	return round
}
