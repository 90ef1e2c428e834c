package endgame

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/retrograde"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// A file is a header, a summary of each block, a checksum of those, and the
// blocks. docs/endgames.md describes it.
const (
	extension = ".egt"
	// version changes with the numbering of positions too.
	version = 1
	// sections is the number of pairs of a measure and a side to move.
	sections = int(retrograde.Measures) * 2
)

var (
	magic     = [8]byte{'C', 'H', 'U', 'H', 'E', 'E', 'G', 'T'}
	byteOrder = binary.LittleEndian
)

type header struct {
	Magic   [8]byte
	Version uint32
	Class   [20]byte
}

func headerOf(class material.Class) header {
	h := header{Magic: magic, Version: version}
	copy(h.Class[:], class.String())
	return h
}

type blockSummary struct{ Size, Checksum uint32 }

// DamageError is a table's file that cannot be believed.
type DamageError struct {
	Class material.Class
	Path  string
	Cause error
}

func (e *DamageError) Error() string {
	return fmt.Sprintf("the table %s cannot be used: %v", e.Path, e.Cause)
}

func (e *DamageError) Unwrap() error { return e.Cause }

// IsUnopened reports whether the file could not be opened, and so may well be sound.
func (e *DamageError) IsUnopened() bool {
	failure, ok := errors.AsType[*fs.PathError](e.Cause)
	return ok && failure.Op == "open"
}

var (
	errNotATable    = errors.New("it is not an endgame table of Chuhe's")
	errOtherVersion = errors.New("it is damaged, or in a later format")
	errOtherClass   = errors.New("it is damaged, or holds another class than its name says")
	errWrongSize    = errors.New("it is damaged: it has the wrong length")
	errChecksum     = errors.New("it is damaged: a checksum does not match")
)

// file is the index of a table's file. It holds no descriptor, so the file can
// be replaced on every system.
type file struct {
	*material.Layout
	path      string
	summaries []blockSummary
	offsets   []int64
	unpacked  []blockSlot
	inMemory  [][]byte // the blocks of a table that has no path
}

func blocksPerSection(l *material.Layout) int { return (l.Entries() + blockEntries - 1) / blockEntries }

func (f *file) firstBlock(measure retrograde.Measure, turn board.Color) int {
	return (2*int(measure) + int(turn)) * blocksPerSection(f.Layout)
}

func readIndex(path string, class material.Class) (*file, error) {
	in, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	checksum := crc32.NewIEEE()
	summed := io.TeeReader(in, checksum)

	var got header
	switch want := headerOf(class); {
	case binary.Read(summed, byteOrder, &got) != nil || got.Magic != want.Magic:
		return nil, errNotATable
	case got.Version != want.Version:
		return nil, errOtherVersion
	case got.Class != want.Class:
		return nil, errOtherClass
	}
	f := &file{Layout: material.NewLayout(class), path: path}
	f.summaries = make([]blockSummary, sections*blocksPerSection(f.Layout))
	f.unpacked = make([]blockSlot, len(f.summaries))
	var stored uint32
	if binary.Read(summed, byteOrder, f.summaries) != nil || binary.Read(in, byteOrder, &stored) != nil {
		return nil, errWrongSize
	}
	if stored != checksum.Sum32() {
		return nil, errChecksum
	}

	offset := int64(binary.Size(got) + binary.Size(f.summaries) + binary.Size(stored))
	for _, summary := range f.summaries {
		f.offsets = append(f.offsets, offset)
		offset += int64(summary.Size)
	}
	if info, err := in.Stat(); err != nil || info.Size() != offset {
		return nil, errWrongSize
	}
	return f, nil
}

// eachBlock reads and checks some blocks, and hands each one over still packed.
func (f *file) eachBlock(first, count int, use func(i int, packed []byte) error) error {
	if f.inMemory != nil {
		for i, packed := range f.inMemory[first : first+count] {
			if err := use(i, packed); err != nil {
				return err
			}
		}
		return nil
	}
	in, err := os.Open(f.path)
	if err != nil {
		return err
	}
	defer in.Close()
	for i, summary := range f.summaries[first : first+count] {
		packed := make([]byte, summary.Size)
		if _, err := in.ReadAt(packed, f.offsets[first+i]); err != nil {
			return err
		}
		if crc32.ChecksumIEEE(packed) != summary.Checksum {
			return errChecksum
		}
		if err := use(i, packed); err != nil {
			return err
		}
	}
	return nil
}

// unpack reads the blocks from the first on, until it has filled values.
func (f *file) unpack(first int, values []retrograde.Value) error {
	count := (len(values) + blockEntries - 1) / blockEntries
	return f.eachBlock(first, count, func(i int, packed []byte) error {
		return unpackBlock(packed, values[i*blockEntries:min((i+1)*blockEntries, len(values))])
	})
}

// writeFile gives a table its name only once it is whole and on the disk.
func writeFile(path string, class material.Class, blocks [][]byte) error {
	var index bytes.Buffer
	binary.Write(&index, byteOrder, headerOf(class))
	for _, block := range blocks {
		binary.Write(&index, byteOrder, blockSummary{uint32(len(block)), crc32.ChecksumIEEE(block)})
	}
	binary.Write(&index, byteOrder, crc32.ChecksumIEEE(index.Bytes()))

	out, err := os.Create(path + ".part")
	if err != nil {
		return err
	}
	defer os.Remove(out.Name())
	_, err = out.Write(index.Bytes())
	for i := 0; err == nil && i < len(blocks); i++ {
		_, err = out.Write(blocks[i])
	}
	if err := errors.Join(err, out.Sync(), out.Close()); err != nil {
		return err
	}
	return os.Rename(out.Name(), path)
}
