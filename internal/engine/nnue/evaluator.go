package nnue

import (
	"math"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// step is a position along the line being searched, with the move that led to
// it. Its sums are worked out only when needed, and many never are.
type step struct {
	move            board.Move
	piece, captured board.Piece
	// These are indexed by the viewer.
	isSummed [2]bool
	views    [2]View
	sums     [2][]int16
}

// Evaluator follows a search up and down its tree.
type Evaluator struct {
	network *Network
	steps   []step
	top     int

	relations Relations
	rows      []uint16
	// nothing stands for the piece that a quiet move captures.
	nothing []int16
	units   []int16
	totals  [1 + maxSecond]int32

	// cache holds recent values, each under the low 48 bits of its position's
	// hash. The high bits choose the slot.
	cache [1 << cacheBits]uint64
}

const cacheBits = 17

// NewEvaluator returns an evaluator for lines of up to so many moves.
func NewEvaluator(network *Network, plies int) *Evaluator {
	width := int(network.Shape.Width)
	e := &Evaluator{
		network: network,
		steps:   make([]step, plies+1),
		nothing: aligned[int16](width),
		units:   aligned[int16](2 * width),
	}
	sums := NewTable[int16](2*len(e.steps), width)
	for i := range e.steps {
		e.steps[i].sums = [2][]int16{sums.Row(2 * i), sums.Row(2*i + 1)}
	}
	return e
}

// Reset starts from a position.
func (e *Evaluator) Reset(p *board.Position) {
	e.top = 0
	for viewer := range board.Color(2) {
		e.steps[0].views[viewer] = e.network.Shape.View(viewer, p.General(viewer), false)
		e.sumAfresh(p, viewer)
	}
}

// Push notes a move that is about to be made on p.
func (e *Evaluator) Push(p *board.Position, m board.Move) {
	e.top++
	s := &e.steps[e.top]
	s.move, s.piece, s.captured = m, p.At(m.From()), p.At(m.To())
	s.isSummed, s.views = [2]bool{}, e.steps[e.top-1].views
	if s.piece.Kind() == board.General {
		s.views[s.piece.Color()] = e.network.Shape.View(s.piece.Color(), m.To(), false)
	}
}

// Pop notes that the last move was taken back.
func (e *Evaluator) Pop() { e.top-- }

// Slot returns where a position's value is cached, for a search to prefetch.
func (e *Evaluator) Slot(hash uint64) *uint64 { return &e.cache[hash>>(64-cacheBits)] }

// Evaluate returns the value of the current position p for the side to move,
// in centipawns.
func (e *Evaluator) Evaluate(p *board.Position) int {
	slot, key := e.Slot(p.Hash()), p.Hash()<<16
	if *slot>>16 != key>>16 {
		value := min(max(e.compute(p), math.MinInt16), math.MaxInt16)
		*slot = key | uint64(uint16(value))
	}
	return int(int16(*slot))
}

// activeUnit stands for 1.0 in a unit that has been clipped and squared.
const activeUnit = InputUnit * InputUnit / 2

func (e *Evaluator) compute(p *board.Position) int {
	n := e.network
	ours, theirs := e.sums(p, p.Turn()), e.sums(p, p.Turn().Other())
	related, width := n.Relations.Width, len(ours)
	sumRows(e.units[:related], ours, n.Relations.Weights, e.relations.Fill(p, n.Shape))
	activate(e.units[:related], e.units)
	if related < width {
		activate(e.units[related:width], ours[related:])
	}
	activate(e.units[width:], theirs)

	bucket, totals := Bucket(p.Occupied().Count()), e.totals[:n.Shape.HeadRows()]
	weigh(totals, e.units, n.Heads.Weights[bucket*len(totals)*n.Heads.Width:])
	tail := (*[Tile]int16)(n.Tails.Row(bucket))

	// The output is in units of activeUnit * HeadUnit.
	output := int64(totals[0]) + activeUnit*int64(tail[HeadBiases])
	for i, total := range totals[1:] {
		clipped := min(max(int64(total)/HeadUnit+activeUnit*int64(tail[HeadBiases+1+i])/HeadUnit, 0), activeUnit)
		output += clipped * clipped / activeUnit * int64(tail[SecondWeights+i])
	}
	if n.Shape.Material {
		for i, lead := range BalanceOf(p) {
			output += activeUnit * int64(lead) * int64(tail[MaterialWeights+i])
		}
	}
	return int(output * Scale / (activeUnit * HeadUnit))
}

// sums brings a viewer's first layer up to the current position p.
func (e *Evaluator) sums(p *board.Position, viewer board.Color) []int16 {
	viewer &= 1
	view, known := e.steps[e.top].views[viewer], e.top
	for !e.steps[known].isSummed[viewer] {
		if known--; e.steps[known].views[viewer] != view {
			return e.sumAfresh(p, viewer)
		}
	}
	placements, before := e.network.Placements, e.steps[known].sums[viewer]
	for known < e.top {
		known++
		s := &e.steps[known]
		arrives := placements.Row(int(view.Row(s.piece, s.move.To())))
		leaves := placements.Row(int(view.Row(s.piece, s.move.From())))
		captured := e.nothing
		if s.captured != board.NoPiece {
			captured = placements.Row(int(view.Row(s.captured, s.move.To())))
		}
		move(s.sums[viewer], before, arrives, leaves, captured)
		before, s.isSummed[viewer] = s.sums[viewer], true
	}
	return before
}

func (e *Evaluator) sumAfresh(p *board.Position, viewer board.Color) []int16 {
	s, placements := &e.steps[e.top], e.network.Placements
	e.rows = s.views[viewer].AppendRows(e.rows[:0], p)
	sumRows(s.sums[viewer], placements.Row(BiasRow), placements.Weights, e.rows)
	s.isSummed[viewer] = true
	return s.sums[viewer]
}
