// Package nnue evaluates positions with a small quantised network whose first
// layer is updated move by move.
//
// Each side sees the board from its own end as a set of piece placements. Their
// weights are summed into units, which are clipped to 0..1 and squared. Some
// units of the side to move also take in the [Relations] between pieces. One of
// several heads, chosen by the number of pieces, weighs the units of both sides
// into the output, directly and through an optional second layer.
package nnue

import "unsafe"

// The quantisation.
const (
	// InputUnit stands for 1.0 in the first layer, and HeadUnit in the later ones.
	InputUnit = 255
	HeadUnit  = 512
	// Scale is the number of centipawns in one logit of the expected result.
	Scale = 300
)

// Buckets is the number of heads.
const Buckets = 8

// Bucket returns the head for a number of pieces, from 2 to 32.
func Bucket(pieces int) int { return (pieces - 1) / 4 }

// Table is a matrix, row after row.
type Table[Weight any] struct {
	Width   int
	Weights []Weight
}

// NewTable returns a table of zeros.
func NewTable[Weight any](rows, width int) Table[Weight] {
	return Table[Weight]{width, aligned[Weight](rows * width)}
}

// Rows returns the number of rows.
func (t Table[Weight]) Rows() int { return len(t.Weights) / t.Width }

// Row returns one row.
func (t Table[Weight]) Row(row int) []Weight { return t.Weights[row*t.Width:][:t.Width] }

// aligned returns zeros that start on a cache line, so that no vector straddles two.
func aligned[Weight any](count int) []Weight {
	const cacheLine = 64
	room := make([]Weight, count+cacheLine)
	skip := -uintptr(unsafe.Pointer(&room[0])) % cacheLine / unsafe.Sizeof(room[0])
	return room[skip:][:count]
}

// Layers holds the tables of a network, in the order of the file.
type Layers[Weight any] struct {
	// Placements has the bias in [BiasRow], and then the rows that a [View] chooses.
	Placements Table[Weight]
	Relations  Table[Weight]
	// Heads has, for each bucket, a row for the output and one for each unit of
	// the second layer. A row weighs the mover's units and then the opponent's.
	Heads Table[Weight]
	// Tails has a row for each bucket, with the few weights that are left.
	Tails Table[Weight]
}

// BiasRow is the row of Placements that is always added.
const BiasRow = 0

// The columns of Tails.
const (
	// HeadBiases starts a bias for each of the bucket's rows in Heads.
	HeadBiases = 0
	// SecondWeights starts the output's weight for each unit of the second layer.
	SecondWeights = HeadBiases + 1 + maxSecond
	// MaterialWeights starts the output's weight for each part of a [Balance].
	MaterialWeights = SecondWeights + maxSecond
)

// NewLayers returns zeros in the tables of a shape.
func NewLayers[Weight any](s Shape) Layers[Weight] {
	return Layers[Weight]{
		Placements: NewTable[Weight](s.placementRows(), int(s.Width)),
		Relations:  NewTable[Weight](s.relationRows(), int(s.Related)),
		Heads:      NewTable[Weight](Buckets*s.HeadRows(), 2*int(s.Width)),
		Tails:      NewTable[Weight](Buckets, Tile),
	}
}

// Tables lists the tables.
func (l *Layers[Weight]) Tables() [4]Table[Weight] {
	return [...]Table[Weight]{l.Placements, l.Relations, l.Heads, l.Tails}
}

// HeadRows is the number of rows that each bucket has in Heads.
func (s Shape) HeadRows() int { return 1 + int(s.Second) }

// Network is a shape and its weights.
type Network struct {
	Shape Shape
	Layers[int16]
}
