package endgame

import (
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/retrograde"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// blockEntries is how many entries are compressed together. Larger blocks make
// smaller files and slower probes.
const blockEntries = 1 << 16

// Without options that can be wrong, neither constructor fails.
var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderCRC(false), zstd.WithWindowSize(2*blockEntries))
		return encoder
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(2*blockEntries))
		return decoder
	})
)

var buffers = sync.Pool{New: func() any { return new([2 * blockEntries]byte) }}

// code is small for near results, so that its high byte is nearly always zero.
func code(v retrograde.Value) int {
	switch {
	case v > 0:
		return 2*v.Distance() + 2
	case v < 0:
		return 2*v.Distance() + 1
	default:
		return 0
	}
}

var valuesOfCodes = sync.OnceValue(func() *[1 << 16]retrograde.Value {
	var values [1 << 16]retrograde.Value
	for v := retrograde.Win(0); v > 0; v-- {
		values[code(v)], values[code(-v)] = v, -v
	}
	return &values
})

// packBlock compresses the low bytes of a block's codes, followed by the high
// ones. An illegal position repeats the code before it, which costs nothing.
func packBlock(l *material.Layout, values []retrograde.Value, legal []board.Bitboard, block int) []byte {
	buffer := buffers.Get().(*[2 * blockEntries]byte)
	defer buffers.Put(buffer)
	first := block * blockEntries
	values = values[first:min(first+blockEntries, len(values))]
	low, high := buffer[:len(values)], buffer[len(values):2*len(values)]

	frame, lane, latest := first/len(l.Lanes), first%len(l.Lanes), 0
	for i, value := range values {
		if legal[frame].Has(l.Lanes[lane]) {
			latest = code(value)
		}
		low[i], high[i] = byte(latest), byte(latest>>8)
		if lane++; lane == len(l.Lanes) {
			frame, lane = frame+1, 0
		}
	}
	return compressor().EncodeAll(buffer[:2*len(values)], nil)
}

func unpackBlock(packed []byte, values []retrograde.Value) error {
	buffer := buffers.Get().(*[2 * blockEntries]byte)
	defer buffers.Put(buffer)
	codes, err := decompressor().DecodeAll(packed, buffer[:0])
	if err != nil {
		return err
	}
	if len(codes) != 2*len(values) {
		return errWrongSize
	}
	low, high, known := codes[:len(values)], codes[len(values):], valuesOfCodes()
	for i := range values {
		values[i] = known[uint16(high[i])<<8|uint16(low[i])]
	}
	return nil
}
