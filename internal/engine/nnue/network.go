// Package nnue evaluates positions with a small quantised network whose first
// layer is updated move by move.
//
// Each side sees the board from its own end as a set of piece placements. Their
// weights are summed into Hidden units, which are clipped to 0..1 and squared.
// For the side to move, the first Related units also take in the [Relations]
// between pieces. One of several output layers, chosen by the number of
// pieces, weighs the units of the side to move and of its opponent.
package nnue

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// The shape of the network. The assembly assumes these values of Hidden and Related.
const (
	Inputs  = board.Placements
	Hidden  = 256
	Related = 64
	Buckets = 8
)

// The quantisation.
const (
	// InputUnit and OutputUnit stand for 1.0 in the two layers' weights.
	InputUnit  = 255
	OutputUnit = 64
	// MaxOutputWeight keeps a clipped unit times its weight within 16 bits.
	MaxOutputWeight = 127
	// Scale is the number of centipawns in one logit of the expected result.
	Scale = 300
)

// Vector holds a value for each hidden unit.
type Vector [Hidden]int16

// relationWeights holds what each relation adds to the first units.
type relationWeights [Relations][Related]int16

// Network holds the weights, in the order of the file.
type Network struct {
	Input    [Inputs]Vector
	Relation relationWeights
	Bias     Vector
	Output   [Buckets][2]Vector
	// OutputBias is in units of InputUnit * OutputUnit.
	OutputBias [Buckets]int32
}

const fileMagic = "chuhenn2"

// Decode reads a network file: a magic string, then the weights, little-endian.
func Decode(data []byte) (*Network, error) {
	network := new(Network)
	weights, found := bytes.CutPrefix(data, []byte(fileMagic))
	if !found || len(weights) != binary.Size(network) {
		return nil, fmt.Errorf("not a network of %d inputs and %d hidden units", Inputs, Hidden)
	}
	_, err := binary.Decode(weights, binary.LittleEndian, network)
	return network, err
}

// Encode returns what Decode reads.
func (n *Network) Encode() ([]byte, error) {
	return binary.Append([]byte(fileMagic), binary.LittleEndian, n)
}

// Feature returns the input that a piece on a point sets for a viewer.
func Feature(viewer board.Color, piece board.Piece, s board.Square) int {
	return int(features[piece%board.Pieces][s%128][viewer&1])
}

var features = func() (table [board.Pieces][128][2]uint16) {
	for piece := range board.Piece(board.Pieces) {
		opposite := board.NewPiece(piece.Color().Other(), piece.Kind())
		for s := range board.Territory(piece).All() {
			table[piece][s][board.Red] = uint16(board.Placement(piece, s))
			table[piece][s][board.Black] = uint16(board.Placement(opposite, s.Relative(board.Black)))
		}
	}
	return table
}()

// Bucket returns the output layer for a number of pieces, from 2 to 32.
func Bucket(pieces int) int { return (pieces - 1) / 4 }
