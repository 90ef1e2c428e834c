package retrograde

import (
	"context"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// A trap is a set of undecided positions in which each of the loser's moves
// either checks or loses, while the winner can stay inside without checking
// for ever too. The rules make the loser give way, so the whole trap is lost.
//
// Its layers show the winner how to stay inside. The first has the loser to
// move and not in check. Each later one has the other side to move, and leads
// to those before it.
type trap [][]finding

// decideTrap decides the largest trap, and reports whether there was one.
func (r *race) decideTrap(ctx context.Context) (bool, error) {
	layers, err := r.largestTrap(ctx)
	if err != nil || len(layers) == 0 {
		return false, err
	}
	r.distance = max(r.distance, RuleDistance)
	for i, layer := range layers {
		r.decide(r.turnInLayer(i), layer)
		r.distance++
	}
	return true, nil
}

func (r *race) turnInLayer(layer int) board.Color { return r.loser ^ board.Color(layer&1) }

// largestTrap starts with every undecided check, and drops those that do not
// belong until the rest hold each other up.
func (r *race) largestTrap(ctx context.Context) (trap, error) {
	checks := r.collect(r.winner, func(frame int) board.Bitboard { return r.unwon[frame].And(r.inCheck(frame, r.winner)) })
	cornered := r.collect(r.loser, r.losable)
	for len(checks) > 0 {
		var err error
		r.toggle(r.winner, checks)
		cornered, err = r.filter(ctx, cornered, r.cannotEscape)
		r.toggle(r.winner, checks)
		if err != nil {
			return nil, err
		}
		layers, err := r.layOut(ctx, cornered, checks)
		if err != nil {
			return nil, err
		}
		answered := r.checksIn(layers)
		if countPositions(answered) == countPositions(checks) {
			return layers, nil
		}
		checks = answered
	}
	return nil, nil
}

// layOut finds the positions from which the winner can force a move of its own that is no check.
func (r *race) layOut(ctx context.Context, cornered, checks []finding) (layers trap, err error) {
	layer, err := r.filter(ctx, cornered, func(f finding) board.Bitboard {
		return f.lanes.Without(r.inCheck(f.frame, r.loser))
	})
	for err == nil && len(layer) > 0 {
		turn := r.turnInLayer(len(layers))
		layers = append(layers, layer)
		r.toggle(turn, layer)
		defer r.toggle(turn, layer)
		if turn == r.loser {
			layer, err = r.filter(ctx, checks, r.canAnswer)
		} else {
			layer, err = r.filter(ctx, cornered, r.cannotEscape)
		}
	}
	return layers, err
}

func (r *race) cannotEscape(f finding) board.Bitboard {
	return r.unable(f.frame, f.lanes.Without(r.lost[f.frame]), r.loser, r.unwon)
}

func (r *race) canAnswer(f finding) board.Bitboard {
	return r.able(f.frame, f.lanes.And(r.unwon[f.frame]), r.winner, r.lost)
}

// inCheck returns the lanes in which a side is in check, where it would be illegal for the other to move.
func (r *race) inCheck(frame int, side board.Color) board.Bitboard {
	return r.legal[side][frame].Without(r.legal[side.Other()][frame])
}

func (r *race) checksIn(layers trap) (checks []finding) {
	for i, layer := range layers {
		if r.turnInLayer(i) == r.winner {
			checks = append(checks, layer...)
		}
	}
	return checks
}

// collect lists some positions with one side to move, in place of that side's last list.
func (r *race) collect(turn board.Color, lanesOf func(frame int) board.Bitboard) []finding {
	r.collected[turn] = slices.Grow(r.collected[turn][:0], r.Frames)
	findings := r.collected[turn]
	for frame := range r.Frames {
		if lanes := lanesOf(frame); lanes.Any() {
			findings = append(findings, finding{frame, lanes})
		}
	}
	return findings
}

// filter returns the positions that keep chooses.
func (r *race) filter(ctx context.Context, findings []finding, keep func(finding) board.Bitboard) ([]finding, error) {
	parts := slices.Collect(slices.Chunk(findings, chunkFrames))
	kept := make([][]finding, len(parts))
	err := r.crew.Each(ctx, len(parts), func(i int) {
		for _, f := range parts[i] {
			if lanes := keep(f); lanes.Any() {
				kept[i] = append(kept[i], finding{f.frame, lanes})
			}
		}
	})
	return slices.Concat(kept...), err
}

func countPositions(findings []finding) (count int) {
	for _, f := range findings {
		count += f.lanes.Count()
	}
	return count
}
