package retrograde

import (
	"context"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// Lookup returns the values of a smaller class, with one side to move.
type Lookup func(class material.Class, measure Measure, turn board.Color) ([]Value, error)

// exit follows the captures of one kind of piece into the class that they lead to.
type exit struct {
	*Solver
	measure Measure
	mover   board.Color

	// next is nil if the captures lead to a dead class.
	next       *material.Layout
	nextValues []Value
	swapped    bool
	// survivors has, for each possible victim, which of our pieces each of next's is.
	survivors map[int][]int
}

// followCaptures gives each position that has a capture the value of its best one.
func (s *Solver) followCaptures(ctx context.Context, measure Measure, lookup Lookup) (err error) {
	for _, victim := range s.Class.Victims() {
		e := &exit{Solver: s, measure: measure, mover: victim.Color().Other(), survivors: map[int][]int{}}
		var class material.Class
		if class, e.swapped = s.Class.Without(victim); !class.IsDead() {
			turn := victim.Color()
			if e.swapped {
				turn = turn.Other()
			}
			e.next = material.NewLayout(class)
			if e.nextValues, err = lookup(class, measure, turn); err != nil {
				return err
			}
		}
		for i, piece := range s.Pieces {
			if piece == victim {
				e.survivors[i] = e.matchSurvivors(i)
			}
		}
		if err := s.eachChunk(ctx, e.followChunk); err != nil {
			return err
		}
	}
	return nil
}

func (e *exit) matchSurvivors(victim int) (survivors []int) {
	if e.next == nil {
		return nil
	}
	unmatched := slices.Clone(e.Pieces)
	unmatched[victim] = board.NoPiece
	for _, piece := range e.next.Pieces {
		if e.swapped {
			piece = piece.Other()
		}
		i := slices.Index(unmatched, piece)
		unmatched[i] = board.NoPiece
		survivors = append(survivors, i)
	}
	return survivors
}

// capture is one piece taking another, in some lanes of a frame.
type capture struct {
	frame          *material.Frame
	points         material.Points
	captor, victim int
	survivors      []int
}

func (e *exit) followChunk(c chunk) {
	for victim, survivors := range e.survivors {
		for frame := c.first; frame < c.end; frame++ {
			if legal := e.legal[e.mover][frame]; legal.Any() {
				f := e.Frame(frame)
				e.followFrame(capture{frame: &f, points: e.PointsOf(&f), victim: victim, survivors: survivors}, legal)
			}
		}
	}
}

func (e *exit) followFrame(c capture, legal board.Bitboard) {
	taken, target := c.frame.Taken, c.points[c.victim]
	for i, piece := range e.Pieces {
		if piece.Color() != e.mover {
			continue
		}
		c.captor = i
		from := c.points[i]
		switch {
		case c.captor == 0:
			// Wherever the runner comes from, it makes the same position.
			lanes := lanesOfRunnersAttack(piece, target, taken).And(legal)
			if lanes.Any() {
				e.follow(&c, lanes)
			}
		case c.victim == 0:
			for lane := range board.Targets(piece, from).And(legal).All() {
				if board.Connects(piece.Kind(), from, lane, taken) {
					e.follow(&c, board.Bit(lane))
				}
			}
		case board.Origins(piece, target).Has(from):
			for lane := range lanesOfAttack(piece.Kind(), from, target, taken).And(legal).All() {
				e.follow(&c, board.Bit(lane))
			}
		}
	}
}

// follow plays a capture that leads to the same position from all of some lanes.
func (e *exit) follow(c *capture, lanes board.Bitboard) {
	points := c.points
	points[0] = lanes.First()
	taken := c.frame.Taken.Or(board.Bit(points[0])).Without(board.Bit(points[c.captor]))
	points[c.captor] = points[c.victim]
	if e.exposesGeneral(&points, c.victim, taken) {
		return
	}
	value := e.valueAfter(&points, c.survivors).BeforeCapture(e.measure)
	known, values := &e.captures[e.mover][c.frame.Number], e.values[e.mover]
	for lane := range lanes.All() {
		if entry := e.Entry(c.frame.Number, lane); !known.Has(lane) || value > values[entry] {
			values[entry] = value
		}
	}
	*known = known.Or(lanes)
}

func (e *exit) valueAfter(points *material.Points, survivors []int) Value {
	if e.next == nil {
		return 0
	}
	var after material.Points
	for i, survivor := range survivors {
		after[i] = points[survivor]
		if e.swapped {
			after[i] = after[i].Relative(board.Black)
		}
	}
	return e.nextValues[e.next.Locate(&after)]
}
