package nnue

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
)

// A file is this mark, the shape as text on a line of its own, and then the
// tables, little-endian.
const fileMark = "chuhe network 3\n"

// maxFileBytes is more than the largest shape needs.
const maxFileBytes = 64 << 20

// Read reads a network file.
func Read(r io.Reader) (*Network, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxFileBytes))
	if err != nil {
		return nil, err
	}
	return decode(data)
}

// ReadFile is [Read] on a path.
func ReadFile(path string) (*Network, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	network, err := Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return network, nil
}

func decode(data []byte) (*Network, error) {
	data, isOurs := bytes.CutPrefix(data, []byte(fileMark))
	if !isOurs {
		return nil, errors.New("it is not a network for this version of Chuhe")
	}
	text, weights, _ := bytes.Cut(data, []byte("\n"))
	network := new(Network)
	if err := network.Shape.UnmarshalText(text); err != nil {
		return nil, fmt.Errorf("the network's shape: %w", err)
	}
	network.Layers = NewLayers[int16](network.Shape)
	for _, table := range network.Tables() {
		size, err := binary.Decode(weights, binary.LittleEndian, table.Weights)
		if err != nil {
			return nil, fmt.Errorf("the file is too short for a network of the shape %v", network.Shape)
		}
		weights = weights[size:]
	}
	if len(weights) > 0 {
		return nil, fmt.Errorf("the file is too long for a network of the shape %v", network.Shape)
	}
	return network, nil
}

// Encode returns what [Read] reads.
func (n *Network) Encode() []byte {
	data := fmt.Appendln([]byte(fileMark), n.Shape)
	for _, table := range n.Tables() {
		for _, weight := range table.Weights {
			data = binary.LittleEndian.AppendUint16(data, uint16(weight))
		}
	}
	return data
}
