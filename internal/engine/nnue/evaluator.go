package nnue

import (
	"math"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// change is a move, kept until its sums are needed. Many never are.
type change struct {
	move            board.Move
	piece, captured board.Piece
}

// Evaluator follows a search up and down its tree.
type Evaluator struct {
	network *Network
	sums    [][2]Vector
	changes []change
	// top is the current ply. The sums are up to date as far as ply fresh.
	top, fresh int
	relations  RelationList
	// cache holds recent values, each under the low 48 bits of its position's
	// hash. The high bits choose the slot.
	cache [1 << cacheBits]uint64
}

const cacheBits = 17

// NewEvaluator returns an evaluator for lines of up to so many moves.
func NewEvaluator(network *Network, plies int) *Evaluator {
	return &Evaluator{network: network, sums: make([][2]Vector, plies+1), changes: make([]change, plies+1)}
}

// Reset starts from a position.
func (e *Evaluator) Reset(p *board.Position) {
	e.top, e.fresh = 0, 0
	var nothing Vector
	for viewer := range board.Color(2) {
		sum := &e.sums[0][viewer]
		*sum = e.network.Bias
		for s := range p.Occupied().All() {
			move(sum, sum, &e.network.Input[Feature(viewer, p.At(s), s)], &nothing)
		}
	}
}

// Push notes a move that is about to be made on p.
func (e *Evaluator) Push(p *board.Position, m board.Move) {
	e.top++
	e.changes[e.top] = change{m, p.At(m.From()), p.At(m.To())}
}

// Pop notes that the last move was taken back.
func (e *Evaluator) Pop() {
	e.top--
	e.fresh = min(e.fresh, e.top)
}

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

func (e *Evaluator) compute(p *board.Position) int {
	for ; e.fresh < e.top; e.fresh++ {
		e.apply(&e.sums[e.fresh+1], &e.sums[e.fresh], e.changes[e.fresh+1])
	}
	sums, bucket := &e.sums[e.top], Bucket(p.Occupied().Count())
	weights := &e.network.Output[bucket]
	relations := e.relations.Fill(p)
	total := int(activateRelated(&sums[p.Turn()], &weights[0], &e.network.Relation, relations))
	total += int(activate(&sums[p.Turn().Other()], &weights[1]))
	return (total/InputUnit + int(e.network.OutputBias[bucket])) * Scale / (InputUnit * OutputUnit)
}

func (e *Evaluator) apply(after, before *[2]Vector, c change) {
	input := &e.network.Input
	for viewer := range board.Color(2) {
		arrives := &input[Feature(viewer, c.piece, c.move.To())]
		leaves := &input[Feature(viewer, c.piece, c.move.From())]
		if c.captured == board.NoPiece {
			move(&after[viewer], &before[viewer], arrives, leaves)
		} else {
			capture(&after[viewer], &before[viewer], arrives, leaves, &input[Feature(viewer, c.captured, c.move.To())])
		}
	}
}
