package retrograde

import (
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// step is a quiet move of a piece other than the runner, from one frame to another.
type step struct {
	// span holds the points that must be empty.
	span board.Bitboard
	// placement is the group's number in the other frame.
	placement int32
	// mirrored says that the other frame is the mirror image of the one reached.
	mirrored bool
}

// groupMoves holds the steps from each placement of a group, and those that lead to it.
type groupMoves struct {
	digit, stride int
	from, to      [][]step
}

func newGroupMoves(l *material.Layout, digit int) groupMoves {
	group := l.Digits[digit]
	kept := len(group.Placements)
	if digit == 0 {
		kept = group.Distinct
	}
	moves := groupMoves{digit: digit, stride: group.Stride, from: make([][]step, kept), to: make([][]step, kept)}
	for number, placement := range group.Placements[:kept] {
		for i, piece := range group.Pieces {
			from := placement.Points[i]
			for to := range board.Targets(piece, from).Without(placement.Taken).All() {
				span := board.Path(from, to).Or(board.Bit(to))
				if span.And(placement.Taken).Any() {
					continue
				}
				points := placement.Points
				points[i] = to
				next, crossed := group.Number(points[:]), board.Path(from, to).Or(board.Bit(from))
				mirrored := next >= kept
				if mirrored {
					next, crossed = group.Placements[next].Mirror, crossed.Mirror()
				}
				moves.from[number] = append(moves.from[number], step{span, int32(next), mirrored})
				moves.to[next] = append(moves.to[next], step{crossed, int32(number), mirrored})
			}
		}
	}
	return moves
}

// neighbour returns the frame at the other end of a step.
func (s *Solver) neighbour(f *material.Frame, group *groupMoves, step *step) int {
	rest := f.Number - f.Placements[group.digit]*group.stride
	if step.mirrored {
		rest = int(s.mirrors[rest])
	}
	return rest + int(step.placement)*group.stride
}

// mirrorsOfRest maps the number that all digits but the first make to that of their mirror image.
func mirrorsOfRest(l *material.Layout) []int32 {
	mirrors := make([]int32, l.Digits[0].Stride)
	for rest := range mirrors {
		f := l.Frame(rest)
		for i, digit := range l.Digits[1:] {
			mirrors[rest] += int32(digit.Placements[f.Placements[1+i]].Mirror * digit.Stride)
		}
	}
	return mirrors
}

// unable returns those of a frame's lanes in which the mover has no quiet move
// to one of the targets, which are indexed by frame and must be legal positions.
func (s *Solver) unable(frame int, lanes board.Bitboard, mover board.Color, targets []board.Bitboard) board.Bitboard {
	if !lanes.Any() {
		return lanes
	}
	f := s.Frame(frame)
	if mover == board.Red && targets[frame].Any() {
		lanes = lanes.Without(approaches(s.Runner().Kind(), targets[frame], f.Taken))
	}
	for i := range s.moves[mover] {
		group := &s.moves[mover][i]
		steps := group.from[f.Placements[group.digit]]
		for j := 0; j < len(steps) && lanes.Any(); j++ {
			step := &steps[j]
			if step.span.And(f.Taken).Any() {
				continue
			}
			reached := targets[s.neighbour(&f, group, step)]
			if step.mirrored {
				reached = reached.Mirror()
			}
			lanes = lanes.Without(reached.Without(step.span))
		}
	}
	return lanes
}

// able returns the lanes that unable does not.
func (s *Solver) able(frame int, lanes board.Bitboard, mover board.Color, targets []board.Bitboard) board.Bitboard {
	return lanes.Without(s.unable(frame, lanes, mover, targets))
}

// markPredecessors marks the frames from which the mover may have come to a frame.
func (s *Solver) markPredecessors(frame int, mover board.Color, marks frameSet) {
	if mover == board.Red {
		marks.add(frame)
	}
	f := s.Frame(frame)
	for i := range s.moves[mover] {
		group := &s.moves[mover][i]
		steps := group.to[f.Placements[group.digit]]
		for j := range steps {
			if !steps[j].span.And(f.Taken).Any() {
				marks.add(s.neighbour(&f, group, &steps[j]))
			}
		}
	}
}

// approaches returns the points from which a red attacker has a quiet move to one of the targets.
func approaches(kind board.Kind, targets, taken board.Bitboard) (origins board.Bitboard) {
	switch kind {
	case board.Soldier:
		across := targets.And(board.Half(board.Black))
		return targets.Down().Or(across.Left()).Or(across.Right())
	case board.Horse:
		beside, above := targets.Left().Or(targets.Right()), targets.Up().Or(targets.Down())
		origins = beside.Up().Without(taken).Up().Or(beside.Down().Without(taken).Down())
		return origins.Or(above.Left().Without(taken).Left()).Or(above.Right().Without(taken).Right())
	}
	// A ray can stop at a target, because that target has a ray of its own.
	stops := taken.Or(targets)
	up, down, left, right := targets.Up(), targets.Down(), targets.Left(), targets.Right()
	for {
		front := up.Or(down).Or(left).Or(right)
		if !front.Any() {
			return origins
		}
		origins = origins.Or(front)
		up, down = up.Without(stops).Up(), down.Without(stops).Down()
		left, right = left.Without(stops).Left(), right.Without(stops).Right()
	}
}
