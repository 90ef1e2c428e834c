// Package repertoire keeps the opening lines that a user plays with each side.
//
// A repertoire is a set of moves between positions, and not a list of lines. That is
// what makes transpositions, mirror images and repetitions count once. Lines are read
// off it by [Repertoire.Tree].
package repertoire

import (
	"errors"
	"fmt"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// MaxMoves bounds one side's repertoire, the opponent's moves included. It is as many
// as the analysis board can open.
const MaxMoves = analysis.MaxMoves

// The refusals of an addition.
var (
	ErrFull        = fmt.Errorf("more than %d moves in a repertoire", MaxMoves)
	ErrUnconnected = errors.New("the lines start from a position that the repertoire does not reach")
)

// Repertoire is one user's lines for one side. Each of its moves can be reached
// from the standard start.
type Repertoire struct {
	Side xiangqi.Color

	steps   []step         // in the order of their adding
	leaving map[Key][]step // has every position that is reached, even if no step leaves it
}

type step struct {
	MoveID
	// move is played in whichever of the two images has From as its hash.
	move xiangqi.Move
}

// New returns an empty repertoire.
func New(side xiangqi.Color) *Repertoire { return withRoomFor(side, 0) }

func withRoomFor(side xiangqi.Color, moves int) *Repertoire {
	r := &Repertoire{Side: side, steps: make([]step, 0, moves), leaving: make(map[Key][]step, moves+1)}
	r.leaving[startKey()] = nil
	return r
}

func startKey() Key { return KeyOf(xiangqi.Start()) }

// Size returns the number of moves, the opponent's included.
func (r *Repertoire) Size() int { return len(r.steps) }

func (r *Repertoire) reaches(key Key) bool {
	_, reached := r.leaving[key]
	return reached
}

// Has reports whether the move is in the repertoire.
func (r *Repertoire) Has(id MoveID) bool {
	return slices.ContainsFunc(r.leaving[id.From], func(known step) bool { return known.MoveID == id })
}

// Continuations returns the repertoire's moves in a position, each on one wing only.
func (r *Repertoire) Continuations(position xiangqi.Position) (moves []xiangqi.Move) {
	key := KeyOf(position)
	for _, known := range r.leaving[key] {
		moves = append(moves, key.orient(known.move, position))
	}
	return moves
}

// Accepted returns every legal move that amounts to one of the Continuations.
func (r *Repertoire) Accepted(position xiangqi.Position) []xiangqi.Move {
	from := KeyOf(position)
	if len(r.leaving[from]) == 0 {
		return nil
	}
	return slices.DeleteFunc(position.LegalMoves(), func(move xiangqi.Move) bool {
		after, _ := position.Play(move)
		return !r.Has(MoveID{from, KeyOf(after)})
	})
}

// add takes in the steps that are new, and returns them. Each must begin where the
// repertoire, or a step before it, has reached. After an error, r is not to be stored.
func (r *Repertoire) add(steps []step) (added []MoveID, err error) {
	for _, next := range steps {
		if !r.reaches(next.From) {
			return nil, ErrUnconnected
		}
		if !r.Has(next.MoveID) {
			r.insert(next)
			added = append(added, next.MoveID)
		}
	}
	// Signing in can take a repertoire past the limit, so what adds nothing is never refused.
	if len(added) > 0 && r.Size() > MaxMoves {
		return nil, ErrFull
	}
	return added, nil
}

func (r *Repertoire) insert(next step) {
	r.steps = append(r.steps, next)
	r.leaving[next.From] = append(r.leaving[next.From], next)
	if !r.reaches(next.To) {
		r.leaving[next.To] = nil
	}
}

// without returns the repertoire less the moves with those IDs, and less all that
// could be reached only through them.
func (r *Repertoire) without(ids []string) *Repertoire {
	cut := map[string]bool{}
	for _, id := range ids {
		cut[id] = true
	}
	kept := map[MoveID]bool{}
	queue := []Key{startKey()}
	seen := map[Key]bool{queue[0]: true}
	for i := 0; i < len(queue); i++ {
		for _, next := range r.leaving[queue[i]] {
			if cut[next.String()] {
				continue
			}
			kept[next.MoveID] = true
			if !seen[next.To] {
				seen[next.To] = true
				queue = append(queue, next.To)
			}
		}
	}
	rest := withRoomFor(r.Side, len(kept))
	for _, known := range r.steps {
		if kept[known.MoveID] {
			rest.insert(known)
		}
	}
	return rest
}

// stepsOf checks a record's moves and lists them, each before those that follow it.
func stepsOf(game *record.Game) (steps []step, err error) {
	start, err := game.Start.Position()
	if err != nil {
		return nil, err
	}
	var visit func(node *record.Node, position xiangqi.Position, key Key) error
	visit = func(node *record.Node, position xiangqi.Position, key Key) error {
		for _, child := range node.Children {
			after, err := position.Play(child.Move)
			if err != nil {
				return err
			}
			next := step{MoveID{key, KeyOf(after)}, key.orient(child.Move, position)}
			steps = append(steps, next)
			if err := visit(child, after, next.To); err != nil {
				return err
			}
		}
		return nil
	}
	err = visit(&game.Root, start, KeyOf(start))
	return steps, err
}
