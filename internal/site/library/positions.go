package library

import (
	"iter"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A visit says that a game reached a position, and what it played there. With
// its bucket it holds 43 bits of the position's hash, so among 24 million
// visits about one look-up in 400,000 meets a stranger's.
type visit uint64

const (
	bucketBits = 16
	slotBits   = 24
	moveBits   = 13
	hashShift  = slotBits + moveBits

	maxSlots = 1 << slotBits
)

func newVisit(hash uint64, move xiangqi.Move, slot int) visit {
	code := uint64(move.From)*xiangqi.Squares + uint64(move.To)
	return visit(hash>>hashShift<<hashShift | code<<slotBits | uint64(slot))
}

// slot is the game's place in the index.
func (v visit) slot() int { return int(v % maxSlots) }

// move is the zero Move where the game ended.
func (v visit) move() xiangqi.Move {
	code := v >> slotBits % (1 << moveBits)
	return xiangqi.Move{From: xiangqi.Square(code / xiangqi.Squares), To: xiangqi.Square(code % xiangqi.Squares)}
}

// positions is a hash table of visits, each bucket in the order of the games.
type positions struct {
	buckets [][]visit
}

// addGame notes every position of a game's main line.
func (p *positions) addGame(slot int, line Line) {
	if p.buckets == nil {
		p.buckets = make([][]visit, 1<<bucketBits)
	}
	position := line.Start
	for _, move := range line.Moves {
		p.add(position.Hash(), move, slot)
		position, _ = position.Play(move)
	}
	p.add(position.Hash(), xiangqi.Move{}, slot)
}

func (p *positions) add(hash uint64, move xiangqi.Move, slot int) {
	bucket, next := &p.buckets[hash%(1<<bucketBits)], newVisit(hash, move, slot)
	visits := *bucket
	for i := len(visits) - 1; i >= 0 && visits[i].slot() == slot; i-- {
		if visits[i] == next {
			return // a repetition
		}
	}
	if len(visits) == cap(visits) {
		// Doubling, as append does, would leave a third of the index empty.
		visits = append(make([]visit, 0, len(visits)+len(visits)/4+8), visits...)
	}
	*bucket = append(visits, next)
}

// visits returns the visits to a position, and with each whether it is its game's first.
func (p *positions) visits(position xiangqi.Position) iter.Seq2[visit, bool] {
	return func(yield func(visit, bool) bool) {
		if p.buckets == nil {
			return
		}
		hash, previous := position.Hash(), -1
		for _, v := range p.buckets[hash%(1<<bucketBits)] {
			if uint64(v)>>hashShift != hash>>hashShift {
				continue
			}
			if !yield(v, v.slot() != previous) {
				return
			}
			previous = v.slot()
		}
	}
}
