package search

import (
	"math/bits"
	"sync/atomic"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/one"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// bound says on which sides a stored score bounds the true one.
type bound uint8

const (
	lowerBound bound = 1 << iota
	upperBound
	exactBound = lowerBound | upperBound
)

// entry packs what is known of a position into one word, so that threads can
// share it without locks. Zero is an empty entry.
type entry uint64

const (
	scoreShift = 16
	depthShift = 32
	boundShift = 39
	pvShift    = 41
	ageShift   = 42
	keyShift   = 46

	depthMask = 1<<(boundShift-depthShift) - 1
	ageMask   = 1<<(keyShift-ageShift) - 1
)

func (e entry) move() board.Move { return board.Move(e) }
func (e entry) score() int       { return int(int16(e >> scoreShift)) }
func (e entry) depth() int       { return int(e >> depthShift & depthMask) }
func (e entry) bound() bound     { return bound(e>>boundShift) & exactBound }
func (e entry) wasPV() bool      { return e>>pvShift&1 != 0 }
func (e entry) age() int         { return int(e >> ageShift & ageMask) }

// The high bits of a key choose the bucket, and the low ones are kept.
func (e entry) matches(key uint64) bool { return uint64(e)>>keyShift == key<<keyShift>>keyShift }

// settles reports whether the entry's score is good on its side of a limit.
func (e entry) settles(score, limit int) bool {
	if score >= limit {
		return e.bound()&lowerBound != 0
	}
	return e.bound()&upperBound != 0
}

type bucket [4]atomic.Uint64

const bucketBytes = 32

// table is the transposition table that all threads share.
type table struct {
	buckets []bucket
	age     int
}

func newTable(megabytes int) *table {
	t := &table{buckets: make([]bucket, megabytes<<20/bucketBytes)}
	adviseHugePages(t.buckets)
	return t
}

func (t *table) reset() {
	clear(t.buckets)
	t.age = 0
}

func (t *table) nextSearch() { t.age = (t.age + 1) & ageMask }

func (t *table) bucket(key uint64) *bucket {
	index, _ := bits.Mul64(key, uint64(len(t.buckets)))
	return &t.buckets[index]
}

func (t *table) probe(key uint64) entry {
	b := t.bucket(key)
	for i := range b {
		if e := entry(b[i].Load()); e.matches(key) {
			return e
		}
	}
	return 0
}

// store replaces the position's own entry, or else the oldest and shallowest.
func (t *table) store(key uint64, move board.Move, score, depth int, kind bound, wasPV bool) {
	b := t.bucket(key)
	slot, leastWorth := 0, infinity
	for i := range b {
		old := entry(b[i].Load())
		if old.matches(key) {
			if kind != exactBound && old.age() == t.age && depth+4+2*one.If(wasPV) <= old.depth() {
				return
			}
			if move == board.NoMove {
				move = old.move()
			}
			slot = i
			break
		}
		if worth := old.depth() + one.If(old != 0) - 4*((t.age-old.age())&ageMask); worth < leastWorth {
			slot, leastWorth = i, worth
		}
	}
	b[slot].Store(uint64(move) |
		uint64(uint16(score))<<scoreShift |
		uint64(min(depth, depthMask))<<depthShift |
		uint64(kind)<<boundShift |
		uint64(one.If(wasPV))<<pvShift |
		uint64(t.age)<<ageShift |
		key<<keyShift)
}

// permilleFull estimates how much of the table this search has written.
func (t *table) permilleFull() (used int) {
	const sample = 1000 / len(bucket{})
	for b := range t.buckets[:sample] {
		for i := range t.buckets[b] {
			e := entry(t.buckets[b][i].Load())
			used += one.If(e != 0 && e.age() == t.age)
		}
	}
	return used
}
