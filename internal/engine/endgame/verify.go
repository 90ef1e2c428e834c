package endgame

import (
	"context"
	"errors"
	"fmt"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/retrograde"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// ErrWrongValue is the cause of a [DamageError] that only Verify finds. The file's
// checksums match, so a build does not replace it until it has been removed.
var ErrWrongValue = errors.New("a value does not follow from its moves")

// Verify checks every legal position of a table against the positions that it
// leads to. It uses the ordinary move generator, which building does not.
func (t *Tables) Verify(ctx context.Context, class material.Class, crew Crew) error {
	if err := t.Check(class); err != nil {
		return err
	}
	table, f, err := t.open(class)
	if err != nil {
		return err
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	return crew.Each(ctx, f.Frames, func(frame int) {
		eachPosition(f.Layout, frame, func(p *board.Position) {
			if right, err := t.agreesWithSuccessors(p); err != nil {
				fail(err)
			} else if !right {
				fail(t.blame(table, fmt.Errorf("in frame %d, %w", frame, ErrWrongValue)))
			}
		})
	})
}

// eachPosition visits the legal positions of a frame, with either side to move.
func eachPosition(l *material.Layout, frame int, visit func(*board.Position)) {
	f := l.Frame(frame)
	if l.Collides(&f) {
		return
	}
	var others, p board.Position
	points := l.PointsOf(&f)
	for i := 1; i < len(l.Pieces); i++ {
		others.Put(l.Pieces[i], points[i])
	}
	for runner := range board.Territory(l.Runner()).Without(f.Taken).All() {
		p = others
		p.Put(l.Runner(), runner)
		for range 2 {
			if p.Pass(); !p.Checkers(p.Turn().Other()).Any() {
				visit(&p)
			}
		}
	}
}

func (t *Tables) agreesWithSuccessors(p *board.Position) (bool, error) {
	var sets board.MoveSets
	var buffer [board.MaxMoves]board.Move
	p.Generate(&sets)
	moves := sets.Append(buffer[:0])
	for measure := range retrograde.Measures {
		stored, err := t.value(p, measure)
		if err != nil {
			return false, err
		}
		best, bestWithoutCheck, err := t.bestOf(p, moves, measure)
		if err != nil {
			return false, err
		}
		right := stored == best
		if stored.IsByRule() {
			right = best.IsByRule() && isProgress(stored, best, bestWithoutCheck, p.InCheck())
		}
		if !right {
			return false, nil
		}
	}
	return true, nil
}

// isProgress reports whether every step of a win by rule leads to an earlier
// stage. Only a check by a loser who is not in check may fail to.
func isProgress(stored, best, bestWithoutCheck retrograde.Value, inCheck bool) bool {
	switch {
	case stored > 0:
		return best >= stored
	case inCheck:
		return best <= stored
	default:
		return best < 0 && bestWithoutCheck <= stored
	}
}

// bestOf returns the value of the best move, and that of the best one that gives no check.
func (t *Tables) bestOf(p *board.Position, moves []board.Move, measure retrograde.Measure) (best, withoutCheck retrograde.Value, err error) {
	best, withoutCheck = retrograde.Loss(0), retrograde.Loss(0)
	for _, m := range moves {
		captured := p.Make(m)
		after, err := t.value(p, measure)
		checks := p.InCheck()
		p.Unmake(m, captured)
		if err != nil {
			return 0, 0, err
		}
		value := valueOfMove(after, captured, measure)
		best = max(best, value)
		if !checks {
			withoutCheck = max(withoutCheck, value)
		}
	}
	return best, withoutCheck, nil
}
